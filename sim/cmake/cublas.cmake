# What cublas/ needs: its kernels as PTX, and a function for each call that the
# installed headers declare, if there are any. Those that cublas/ does not
# define stop the program with their name.

add_custom_command(OUTPUT cublas_kernels.inc BYPRODUCTS cublas_kernels.ptx
  COMMAND "${nvcc}" -ptx -arch=compute_80 "-I${PROJECT_SOURCE_DIR}" -o cublas_kernels.ptx
    "${PROJECT_SOURCE_DIR}/cublas/kernels.cu"
  COMMAND "${CMAKE_COMMAND}" -DFROM=cublas_kernels.ptx -DTO=cublas_kernels.inc
    -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
  DEPENDS cublas/kernels.cu cublas/work.h cmake/embed.cmake VERBATIM)

file(GLOB headers CONFIGURE_DEPENDS "${toolkit_include}/cublas*.h")
set(declared "")
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  string(REGEX MATCHALL "CUBLASWINAPI[ \n]+cublas[A-Za-z0-9_]+" found "${text}")
  list(APPEND declared ${found})
endforeach()
list(TRANSFORM declared REPLACE "CUBLASWINAPI[ \n]+" "")
list(REMOVE_DUPLICATES declared)
# NVIDIA's own library answers these, for which it needs no GPU.
list(FILTER declared EXCLUDE REGEX "Get(Status(Name|String)|Version|Version_v2|Property|CudartVersion)$")

set(stubs "void refuse_cublas_call(const char *name);\n")
foreach(name IN LISTS declared)
  string(REGEX REPLACE "_v2" "" written ${name})
  string(APPEND stubs "__attribute__((weak, visibility(\"default\"))) "
    "void ${name}(void) { refuse_cublas_call(\"${written}\"); }\n")
endforeach()
file(CONFIGURE OUTPUT unsupported_cublas.c CONTENT "${stubs}")
