# Gives a program's target the options of the command that opens it, and the book's own.

option(BOOK_WERROR "Treat warnings as errors" OFF)
set(CMAKE_C_STANDARD 11)

function(set_warnings target)
  set(flags -Wall -Wextra)
  if(BOOK_WERROR)
    list(APPEND flags -Werror)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>)
  endif()
  foreach(flag IN LISTS flags)
    target_compile_options(${target} PRIVATE $<IF:$<COMPILE_LANGUAGE:CUDA>,-Xcompiler=${flag},${flag}>)
  endforeach()
  # CUDA 12.8 warns of every architecture that CUDA 13 has dropped.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Wno-deprecated-gpu-targets>)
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

function(full_paths result)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/" REGEX "^[^/]")
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

function(set_paths target program)
  full_paths(folders ${${program}.include-folders})
  target_include_directories(${target} PRIVATE ${folders})
  full_paths(folders ${${program}.library-folders})
  target_link_directories(${target} PRIVATE ${folders})
  full_paths(headers ${${program}.first-headers})
  foreach(header IN LISTS headers)
    target_compile_options(${target} PRIVATE "SHELL:-include \"${header}\"")
  endforeach()
endfunction()

# `program` is the prefix of its variables from the manifest.
function(set_options target program)
  set(options ${${program}.options})
  set(for_linker ${options})
  list(FILTER for_linker INCLUDE REGEX "^-Wl,")
  list(FILTER options EXCLUDE REGEX "^-Wl,")
  if(BACKEND STREQUAL "sim")
    list(REMOVE_ITEM options -lineinfo --generate-line-info) # nvcc would warn that -G includes it
    list(PREPEND options -g)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${simulator.flags.check}>")
    set_target_properties(${target} PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
  endif()
  if(options MATCHES "(-rdc|device-code)=true")
    set_target_properties(${target} PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
  endif()

  set(for_gcc ${options})
  if(${program}.compiler STREQUAL "nvcc")
    options_for_gcc(for_gcc ${options})
    target_include_directories(${target} SYSTEM PRIVATE
      "$<$<COMPILE_LANGUAGE:C,CXX>:${CUDAToolkit_INCLUDE_DIRS}>")
  endif()
  set_warnings(${target})
  set_paths(${target} ${program})
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:${options}>" "$<$<COMPILE_LANGUAGE:C,CXX>:${for_gcc}>")
  # A one-line command gives its options to the linker too, and some act only there.
  list(FILTER for_gcc INCLUDE REGEX "^-(f.*|pg|pthread)$")
  target_link_options(${target} PRIVATE ${for_gcc} ${for_linker})
endfunction()
