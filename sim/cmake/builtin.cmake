# cudasim-builtin: our own compiler, a CPU for the host's code and the simulator, in one program.
# It needs no CUDA toolkit, and the same sources are built as WebAssembly for the web edition.

include(cmake/headers.cmake)

foreach(part compiler cpu libc)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.c)
  add_library(cudasim_${part} STATIC ${sources})
  target_link_libraries(cudasim_${part} PUBLIC cudasim_core)
endforeach()
target_sources(cudasim_compiler PRIVATE builtin_headers.inc)

# Some of what the preloaded library is made of is compiled again, against our own headers.
file(GLOB sources CONFIGURE_DEPENDS builtin/*.c checks/*.c api/*.c cublas/*.c)
add_executable(cudasim-builtin ${sources} cli/options.c cli/environment.c)
target_include_directories(cudasim-builtin PRIVATE builtin)
target_link_libraries(cudasim-builtin PRIVATE cudasim_compiler cudasim_libc cudasim_cpu)
set_target_properties(cudasim-builtin PROPERTIES RUNTIME_OUTPUT_DIRECTORY lib/cudasim)
install(TARGETS cudasim-builtin DESTINATION lib/cudasim)
