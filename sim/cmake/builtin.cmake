# cudasim-builtin: our own compiler, a CPU for the host's code and the simulator, in one program.
# It needs no CUDA toolkit, and the same sources are built as WebAssembly for the web edition.

include(cmake/headers.cmake)

set(parts "")
foreach(part compiler cpu libc)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.c)
  if(sources)
    add_library(cudasim_${part} STATIC ${sources})
    target_link_libraries(cudasim_${part} PUBLIC cudasim_core)
    list(APPEND parts cudasim_${part})
  endif()
endforeach()
if(TARGET cudasim_compiler)
  target_sources(cudasim_compiler PRIVATE builtin_headers.inc)
endif()

# Some of what the library is made of is compiled again, against our own headers.
file(GLOB sources CONFIGURE_DEPENDS builtin/*.c checks/*.c api/*.c cublas/*.c)
add_library(cudasim_builtin_runtime OBJECT ${sources})
target_include_directories(cudasim_builtin_runtime PRIVATE builtin)

if(EXISTS "${PROJECT_SOURCE_DIR}/builtin/main.c")
  add_executable(cudasim-builtin cli/options.c cli/environment.c
    $<TARGET_OBJECTS:cudasim_builtin_runtime>)
  target_link_libraries(cudasim-builtin PRIVATE ${parts} ${parts} cudasim_core)
  set_target_properties(cudasim-builtin PROPERTIES RUNTIME_OUTPUT_DIRECTORY lib/cudasim)
  install(TARGETS cudasim-builtin DESTINATION lib/cudasim)
endif()
