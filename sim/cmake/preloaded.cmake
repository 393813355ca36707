# The command, and the library that it preloads into programs that nvcc compiled.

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

add_library(cudasim_toolkit INTERFACE)
target_include_directories(cudasim_toolkit SYSTEM INTERFACE "${toolkit_include}")
target_compile_definitions(cudasim_toolkit INTERFACE CUDA_MAJOR="${CUDAToolkit_VERSION_MAJOR}"
  NVCC="${nvcc}")
target_link_libraries(cudasim_toolkit INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

add_executable(cudasim_list_errors cmake/list_errors.c)
target_link_libraries(cudasim_list_errors PRIVATE CUDA::cudart)
add_custom_command(OUTPUT error_texts.inc COMMAND cudasim_list_errors error_texts.inc
  DEPENDS cudasim_list_errors)
include(cmake/exports.cmake)
include(cmake/cublas.cmake)

# It answers to the real library's name, so a program that needs that is content.
file(GLOB library CONFIGURE_DEPENDS checks/*.c api/*.c driver/*.c cublas/*.c linux/*.c)
add_library(cudasim_runtime MODULE ${library} error_texts.inc cublas_kernels.inc
  "${PROJECT_BINARY_DIR}/unsupported.c" "${PROJECT_BINARY_DIR}/unsupported_cublas.c")
target_link_libraries(cudasim_runtime PRIVATE cudasim_core cudasim_toolkit)
target_include_directories(cudasim_runtime PRIVATE linux)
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
add_executable(cudasim ${command} linux/fatbin.c)
target_link_libraries(cudasim PRIVATE cudasim_core cudasim_toolkit)
target_compile_definitions(cudasim PRIVATE PRELOAD_FIRST="${preload_first}"
  PYTHON="${CUDASIM_PYTHON}")
set_target_properties(cudasim PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
add_dependencies(cudasim cudasim_runtime cudasim-builtin)

install(TARGETS cudasim DESTINATION bin)
install(TARGETS cudasim_runtime DESTINATION lib/cudasim)
install(FILES flags.txt "${library_folder}/libcuda.so.1" DESTINATION lib/cudasim)
install(DIRECTORY python DESTINATION lib/cudasim FILES_MATCHING PATTERN *.py)
