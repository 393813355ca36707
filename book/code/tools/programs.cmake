# book_program(NAME SOURCES ... [OPTIONS ...] [LIBRARIES ...] [NVCC]) builds
# one program of the current chapter and makes NAME.test a test, CHAPTER/NAME.
# NVCC says that the options are nvcc's.

option(BOOK_WERROR "Treat warnings as errors" OFF)
set(BOOK_LAUNCHER "" CACHE FILEPATH "A command that compilers and tests are run through")

include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")
file(WRITE "${PROJECT_BINARY_DIR}/lacking" "")

# The judge and PyCUDA run nvcc themselves.
get_filename_component(compilers "${CMAKE_CUDA_COMPILER}" DIRECTORY)

set(CMAKE_C_STANDARD 11)
foreach(language C CXX CUDA)
  set(CMAKE_${language}_COMPILER_LAUNCHER "${BOOK_LAUNCHER}")
endforeach()

set(host_warnings -Wall -Wextra)
if(BOOK_WERROR)
  list(APPEND host_warnings -Werror)
  add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>)
endif()
foreach(flag IN LISTS host_warnings)
  add_compile_options($<IF:$<COMPILE_LANGUAGE:CUDA>,-Xcompiler=${flag},${flag}>)
endforeach()

# The optimiser erases many mistakes before the simulator could see them.
if(BACKEND STREQUAL "sim")
  set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
  add_compile_options(-g $<$<COMPILE_LANGUAGE:CUDA>:-G>)
endif()

# Transcripts run beside the programs, so the scripts and data they use must be there.
function(book_copy name)
  configure_file(${name} ${name} COPYONLY)
endfunction()

# CMake gives C and C++ files straight to GCC, so this picks out the options
# that nvcc would have passed on.
function(options_for_gcc result)
  set(passed "")
  foreach(option IN LISTS ARGN)
    if(option MATCHES "^-Xcompiler=(.*)")
      string(REPLACE "," ";" unwrapped "${CMAKE_MATCH_1}")
      list(APPEND passed ${unwrapped})
    elseif(option MATCHES "^-([ODUI].*|g|pg|w)$")
      list(APPEND passed ${option})
    elseif(option MATCHES "^-std=")
      list(APPEND passed $<$<COMPILE_LANGUAGE:CXX>:${option}>)
    endif()
  endforeach()
  set(${result} ${passed} PARENT_SCOPE)
endfunction()

function(set_options target is_nvcc)
  set(for_gcc ${ARGN})
  if(is_nvcc)
    options_for_gcc(for_gcc ${ARGN})
    target_include_directories(${target} SYSTEM PRIVATE
      "$<$<COMPILE_LANGUAGE:C,CXX>:${CUDAToolkit_INCLUDE_DIRS}>")
  endif()
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:${ARGN}>" "$<$<COMPILE_LANGUAGE:C,CXX>:${for_gcc}>")
  # A one-line command gives its options to the linker too, and some act only there.
  list(FILTER for_gcc INCLUDE REGEX "^-(f.*|pg|pthread)$")
  target_link_options(${target} PRIVATE ${for_gcc})
endfunction()

function(add_transcript name needs)
  add_test(NAME ${chapter}/${name}
    COMMAND ${BOOK_LAUNCHER} sh "${PROJECT_SOURCE_DIR}/tools/run-test.sh"
      "${CMAKE_CURRENT_SOURCE_DIR}/${name}.test" ${needs} ${ARGN})
  set_tests_properties(${chapter}/${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS ${needs} FIXTURES_REQUIRED ${chapter}
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${compilers}")
endfunction()

function(book_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NVCC" "" "SOURCES;OPTIONS;LIBRARIES")
  set(needs cpu)
  if(arg_SOURCES MATCHES "\\.cu(;|$)")
    set(needs cuda)
  endif()
  set(links "")
  foreach(library IN LISTS arg_LIBRARIES)
    find_link(link ${library})
    if(NOT link)
      file(APPEND "${PROJECT_BINARY_DIR}/lacking" "${chapter}/${name} ${library}\n")
      add_transcript(${name} missing ${library})
      return()
    elseif(link MATCHES "^CUDA::")
      set(needs ${library})
    endif()
    list(APPEND links ${link})
  endforeach()

  set(target ${chapter}.${name})
  add_executable(${target} ${arg_SOURCES})
  add_dependencies(chapter.${chapter} ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  if(BACKEND STREQUAL "sim")
    list(REMOVE_ITEM arg_OPTIONS -lineinfo) # nvcc would warn that -G includes it
  endif()
  set_options(${target} ${arg_NVCC} ${arg_OPTIONS})
  target_link_libraries(${target} PRIVATE ${links})
  add_transcript(${name} ${needs})

  # A kernel that strays on purpose can leave a card's OpenGL broken, so drawing goes first.
  if(BACKEND STREQUAL "gpu" AND OpenGL IN_LIST arg_LIBRARIES)
    set_tests_properties(${chapter}/${name} PROPERTIES COST 1000 RUN_SERIAL ON TIMEOUT 60)
  endif()
endfunction()

# A link and not a copy, so that a script can find the other chapters' sources.
function(book_link name)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${name}" "${CMAKE_CURRENT_BINARY_DIR}/${name}" SYMBOLIC)
endfunction()

# Makes NAME.test the test of NAME.py.
function(book_script name)
  add_custom_target(${chapter}.${name})
  add_transcript(${name} python)
endfunction()

# Makes the test CHAPTER/exercise-NAME, which compiles what it needs itself.
function(book_exercise name)
  add_test(NAME ${chapter}/exercise-${name}
    COMMAND ${BOOK_LAUNCHER} sh "${PROJECT_SOURCE_DIR}/tools/test-exercise.sh"
      "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  set_tests_properties(${chapter}/exercise-${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 900 LABELS exercise FIXTURES_REQUIRED ${chapter}
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${compilers}")
endfunction()
