# A toolchain file that builds cudasim-builtin as WebAssembly, for the web edition:
#
#   cmake -S sim -B FOLDER --toolchain cmake/wasm.cmake && cmake --build FOLDER
#
# It needs Clang, lld, wasi-libc and Clang's runtime for wasm32. WASI_SYSROOT says where
# wasi-libc is, if it is not where Debian puts it. Or ZIG may name Zig, which holds them all.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
if("$ENV{ZIG}" STREQUAL "")
  set(CMAKE_C_COMPILER clang)
  # With the stack first, an overflow traps and spoils no data. Without --fatal-warnings, a
  # call with the wrong signature would link, and trap when it was made. Zig sees to both.
  set(linker_checks -Wl,--stack-first,--fatal-warnings)
else()
  set(CMAKE_C_COMPILER "$ENV{ZIG}" cc)
  set(CMAKE_AR "$ENV{ZIG}" CACHE FILEPATH "")
  set(CMAKE_C_CREATE_STATIC_LIBRARY "<CMAKE_AR> ar rcs <TARGET> <OBJECTS>")
endif()
if(DEFINED ENV{WASI_SYSROOT})
  set(CMAKE_SYSROOT "$ENV{WASI_SYSROOT}")
endif()

set(CUDASIM_WASM ON)
set(CUDASIM_BUILTIN_ONLY ON CACHE BOOL "")
set(CUDASIM_NATIVE OFF CACHE BOOL "")

# book/html/run/engine.js tells the reader of the same cap.
set(gigabytes 1)
math(EXPR memory_bytes "${gigabytes} << 30")
# The compiler recurses as deeply as the source is nested.
math(EXPR stack_bytes "8 << 20")

# Every browser since 2023 has these extensions. There is only one thread.
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext \
-D_Thread_local= -DMEMORY_CAP='\"${gigabytes} GB\"'")
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "${linker_checks} -Wl,-z,stack-size=${stack_bytes},--max-memory=${memory_bytes},--strip-all")
