# cudasim. README.md says how to build, test and install it.
cmake_minimum_required(VERSION 3.22)
project(cudasim VERSION 1.0.0 LANGUAGES C)

option(CUDASIM_NATIVE "Use this processor's vector instructions" ON)
option(CUDASIM_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CUDASIM_WERROR "Treat warnings as errors" OFF)
option(CUDASIM_TESTS "Define the tests, which need Python" ${PROJECT_IS_TOP_LEVEL})
set(CUDASIM_PYTHON "" CACHE STRING "The Python that has PyCUDA, if that is not python3")

find_package(Threads REQUIRED)
find_package(CUDAToolkit 12 REQUIRED)
list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit_include)
file(REAL_PATH "${toolkit_include}" real_toolkit_include)
# Started through a link, as conda's is, nvcc cannot find its own parts. A link
# to a wrapper such as ccache must keep its name.
file(REAL_PATH "${CUDAToolkit_NVCC_EXECUTABLE}" nvcc)
if(NOT nvcc MATCHES "/nvcc$")
  set(nvcc "${CUDAToolkit_NVCC_EXECUTABLE}")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include_directories(. "${PROJECT_BINARY_DIR}")
include_directories(SYSTEM "${toolkit_include}")
add_compile_definitions(_GNU_SOURCE VERSION="${PROJECT_VERSION}"
  CUDA_MAJOR="${CUDAToolkit_VERSION_MAJOR}" NVCC="${nvcc}"
  TOOLKIT_INCLUDE="${real_toolkit_include}")
# The compiler must neither fuse nor reorder what stands for a card's arithmetic.
add_compile_options(-g -Wall -Wextra -ffp-contract=off -fno-math-errno -fopenmp-simd
  $<$<BOOL:${CUDASIM_NATIVE}>:-march=native> $<$<BOOL:${CUDASIM_WERROR}>:-Werror>)

set(preload_first "")
if(CUDASIM_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libasan.so
    OUTPUT_VARIABLE preload_first OUTPUT_STRIP_TRAILING_WHITESPACE)
  # PyCUDA throws exceptions, for which ASan must find the C++ library at the start.
  string(APPEND preload_first ":libstdc++.so.6:")
elseif(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  # Only loops gain from vectors. Elsewhere GCC reads two fields in one load, which
  # stalls if they have just been stored. Alignment keeps the speed steady across edits.
  add_compile_options(-O3 -fno-tree-slp-vectorize -falign-functions=64)
endif()

file(GLOB core CONFIGURE_DEPENDS base/*.c ptx/*.c machine/*.c machine/ops/*.c)
add_library(cudasim_core STATIC ${core})
target_link_libraries(cudasim_core PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})

add_executable(cudasim_list_errors cmake/list_errors.c)
target_link_libraries(cudasim_list_errors PRIVATE CUDA::cudart)
add_custom_command(OUTPUT error_texts.inc COMMAND cudasim_list_errors error_texts.inc
  DEPENDS cudasim_list_errors)
include(cmake/exports.cmake)
include(cmake/cublas.cmake)

# It answers to the real library's name, so a program that needs that is content.
file(GLOB library CONFIGURE_DEPENDS checks/*.c api/*.c driver/*.c cublas/*.c)
add_library(cudasim_runtime MODULE ${library} error_texts.inc cublas_kernels.inc
  "${PROJECT_BINARY_DIR}/unsupported.c" "${PROJECT_BINARY_DIR}/unsupported_cublas.c")
target_link_libraries(cudasim_runtime PRIVATE cudasim_core)
target_link_options(cudasim_runtime PRIVATE "${PROJECT_BINARY_DIR}/exports.ld"
  LINKER:-soname,libcudart.so.${CUDAToolkit_VERSION_MAJOR}
  "LINKER:--dynamic-list=${PROJECT_SOURCE_DIR}/cmake/allocator.list")
set_target_properties(cudasim_runtime PROPERTIES OUTPUT_NAME cudasim
  LIBRARY_OUTPUT_DIRECTORY lib/cudasim)

# The same library is the driver, so that the two interfaces share one device.
set(library_folder "${PROJECT_BINARY_DIR}/lib/cudasim")
file(MAKE_DIRECTORY "${library_folder}")
file(CREATE_LINK libcudasim.so "${library_folder}/libcuda.so.1" SYMBOLIC)
file(GLOB_RECURSE python CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" python/*.py)
foreach(path IN LISTS python ITEMS flags.txt)
  configure_file("${path}" "${library_folder}/${path}" COPYONLY)
endforeach()

# Each row of flags.txt becomes a macro, such as FLAGS_CHECK, that lists its words as strings.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS flags.txt)
file(STRINGS flags.txt rows REGEX "^[a-z]")
set(macros "")
foreach(row IN LISTS rows)
  string(REPLACE " " ";" words "${row}")
  list(POP_FRONT words name)
  string(TOUPPER ${name} name)
  list(JOIN words "\", \"" words)
  string(APPEND macros "#define FLAGS_${name} \"${words}\"\n")
endforeach()
file(CONFIGURE OUTPUT flags.h CONTENT "${macros}")

file(GLOB command CONFIGURE_DEPENDS cli/*.c)
add_executable(cudasim ${command})
target_link_libraries(cudasim PRIVATE cudasim_core)
target_compile_definitions(cudasim PRIVATE PRELOAD_FIRST="${preload_first}"
  PYTHON="${CUDASIM_PYTHON}")
set_target_properties(cudasim PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
add_dependencies(cudasim cudasim_runtime)

install(TARGETS cudasim DESTINATION bin)
install(TARGETS cudasim_runtime DESTINATION lib/cudasim)
install(FILES flags.txt "${library_folder}/libcuda.so.1" DESTINATION lib/cudasim)
install(DIRECTORY python DESTINATION lib/cudasim FILES_MATCHING PATTERN *.py)

# A copy may leave the tests behind.
if(CUDASIM_TESTS AND EXISTS "${PROJECT_SOURCE_DIR}/tests")
  enable_testing()
  add_subdirectory(tests)
endif()
