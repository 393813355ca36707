# Decides where programs run, BACKEND, and which architectures they are compiled for.

execute_process(
  COMMAND "${CMAKE_COMMAND}" -E env "CUDACXX=${CMAKE_CUDA_COMPILER}"
    sh "${CMAKE_CURRENT_LIST_DIR}/find-gpu.sh" "${PROJECT_BINARY_DIR}" architectures
  RESULT_VARIABLE no_gpu OUTPUT_VARIABLE gpu_answer OUTPUT_STRIP_TRAILING_WHITESPACE)
if(no_gpu AND NOT DEFINED BACKEND)
  message(STATUS "There is no GPU to use (${gpu_answer}), so programs will run on the simulator")
  set(BACKEND sim CACHE STRING "")
endif()
set(BACKEND gpu CACHE STRING "Where programs run: gpu or sim")

if(BACKEND STREQUAL "sim")
  set(CMAKE_CUDA_ARCHITECTURES ${simulator.flags.architecture}-virtual)
elseif(NOT BACKEND STREQUAL "gpu")
  message(FATAL_ERROR "BACKEND must be gpu or sim, not '${BACKEND}'.")
elseif(NOT no_gpu AND (may_choose_architectures OR CMAKE_CUDA_ARCHITECTURES STREQUAL "native"))
  string(REPLACE "\n" ";" CMAKE_CUDA_ARCHITECTURES "${gpu_answer}")
  list(REMOVE_DUPLICATES CMAKE_CUDA_ARCHITECTURES)
  list(TRANSFORM CMAKE_CUDA_ARCHITECTURES APPEND -real)
endif()

execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-arch OUTPUT_VARIABLE nvcc_knows)
set(SIMULATED_ARCHITECTURE 90)

# Sets `architectures` to those to compile for, given the least that a program
# needs, or else `lack` to the reason why there are none. Code for an
# architecture with a letter, such as 90a, runs on that one alone.
function(choose_architectures least)
  string(REGEX MATCH "^[0-9]+" number "${least}")
  set(chosen "")
  foreach(architecture IN LISTS CMAKE_CUDA_ARCHITECTURES)
    string(REGEX MATCH "^[0-9]+" offered "${architecture}")
    if(NOT least OR (least STREQUAL number AND offered GREATER_EQUAL number))
      list(APPEND chosen ${architecture})
    elseif(offered STREQUAL "" OR offered EQUAL number)
      list(APPEND chosen ${least})
    endif()
  endforeach()
  if(NOT chosen AND BACKEND STREQUAL "sim" AND number LESS_EQUAL SIMULATED_ARCHITECTURE)
    set(chosen ${least}-virtual)
  endif()

  string(REGEX REPLACE "-real|-virtual" "" built "sm_${CMAKE_CUDA_ARCHITECTURES}")
  string(REPLACE ";" " and sm_" built "${built}")
  if(BACKEND STREQUAL "sim")
    set(built "the simulator, which goes up to sm_${SIMULATED_ARCHITECTURE}")
  endif()
  if(NOT chosen)
    set(lack "needs the architecture sm_${least}, and this build is for ${built}" PARENT_SCOPE)
  elseif(number GREATER 75 AND NOT nvcc_knows MATCHES "compute_${number}\n")
    set(lack "needs the architecture sm_${least}, which this nvcc does not know" PARENT_SCOPE)
  endif()
  set(architectures ${chosen} PARENT_SCOPE)
endfunction()
