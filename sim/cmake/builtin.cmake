# cudasim-builtin: our own compiler, a CPU for the host's code and the simulator, in one program.
# It needs no CUDA toolkit, and the same sources are built as WebAssembly for the web edition.

set(headers_folder "${PROJECT_SOURCE_DIR}/compiler/include")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS compiler/include/*)
add_custom_command(OUTPUT builtin_headers.inc
  COMMAND "${CMAKE_COMMAND}" "-DFROM=${headers_folder}" -DTO=builtin_headers.inc
    -P "${PROJECT_SOURCE_DIR}/cmake/embed_folder.cmake"
  DEPENDS ${headers} cmake/embed_folder.cmake VERBATIM)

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

file(GLOB sources CONFIGURE_DEPENDS builtin/*.c)
if(EXISTS "${PROJECT_SOURCE_DIR}/builtin/main.c")
  add_executable(cudasim-builtin ${sources})
  target_link_libraries(cudasim-builtin PRIVATE ${parts} ${parts} cudasim_core)
  set_target_properties(cudasim-builtin PROPERTIES RUNTIME_OUTPUT_DIRECTORY lib/cudasim)
  install(TARGETS cudasim-builtin DESTINATION lib/cudasim)
endif()
