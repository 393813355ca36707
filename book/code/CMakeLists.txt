# The programs of Literate CUDA, as manifest.txt lists them. README.md says how
# to build and test them.
cmake_minimum_required(VERSION 3.22)

# Code for 7.5 carries PTX, which the driver compiles for any later GPU.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 75)
  set(may_choose_architectures TRUE)
endif()

project(LiterateCudaPrograms C CXX CUDA)
find_package(CUDAToolkit REQUIRED)
enable_testing()

set(CUDASIM "" CACHE FILEPATH "A cudasim to use instead of building one")
set(PROGRAMS ".*" CACHE STRING "A pattern for the programs to build, such as saxpy/.*")

include(tools/manifest.cmake)
include(tools/backend.cmake)
include(tools/libraries.cmake)
include(tools/programs.cmake)

add_custom_target(simulator)
if(NOT CUDASIM)
  add_subdirectory(sim)
  add_dependencies(simulator cudasim)
  set(CUDASIM "${PROJECT_BINARY_DIR}/sim/bin/cudasim")
endif()
# For the scripts in tools/.
file(WRITE "${PROJECT_BINARY_DIR}/backend" "${BACKEND}\n${CUDASIM}\n")

add_custom_target(record
  COMMAND "${CMAKE_COMMAND}" -E env "TOOLKIT=CUDA ${CUDAToolkit_VERSION}"
    sh "${PROJECT_SOURCE_DIR}/tools/record.sh" "${PROJECT_BINARY_DIR}"
  USES_TERMINAL VERBATIM)
add_the_books_programs()
