# The compiler's built-in headers. Its target lists builtin_headers.inc as a source.
set(header_folder "${CMAKE_CURRENT_LIST_DIR}/../compiler/include")
set(header_script "${CMAKE_CURRENT_LIST_DIR}/embed_headers.cmake")
file(GLOB_RECURSE builtin_headers CONFIGURE_DEPENDS "${header_folder}/*")
# cuBLAS's kernels are compiled when a program first calls for them.
set(cublas_sources "${CMAKE_CURRENT_LIST_DIR}/../cublas/kernels.cu"
  "${CMAKE_CURRENT_LIST_DIR}/../cublas/work.h")
add_custom_command(OUTPUT builtin_headers.inc
  COMMAND "${CMAKE_COMMAND}" "-DFROM=${header_folder}" "-DCUBLAS=${cublas_sources}"
    -DTO=builtin_headers.inc -P "${header_script}"
  DEPENDS ${builtin_headers} ${cublas_sources} "${header_script}" VERBATIM)
