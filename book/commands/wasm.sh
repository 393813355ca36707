#!/bin/sh
# Builds the simulator and its own compiler as WebAssembly, in build/wasm.
set -eu
. book/common.sh

# Set-up fetches Zig, which holds Clang and wasi-libc, only if the system cannot supply them.
zig=$ROOT/build/tools/modules/ziglang/zig
[ -x "$zig" ] || zig=
export ZIG="$zig" ZIG_GLOBAL_CACHE_DIR="$ROOT/build/wasm/CMakeFiles/zig"

take_turn wasm
# CMake keeps its first choice of compiler and flags for ever, so after a change it starts afresh.
toolchain=$("${zig:-clang}" ${zig:+cc} --version && cat sim/cmake/wasm.cmake && echo "${CI:-}")
if [ "$toolchain" != "$(cat build/wasm/toolchain.txt 2>/dev/null)" ]; then
    rm -rf build/wasm/CMakeCache.txt build/wasm/CMakeFiles
    # Flags that are meant for this machine's own programs would not suit.
    quietly env -u CFLAGS -u LDFLAGS cmake -S sim -B build/wasm -G Ninja \
        --toolchain "$ROOT/sim/cmake/wasm.cmake" -DCUDASIM_WERROR="${CI:-OFF}"
    printf '%s\n' "$toolchain" >build/wasm/toolchain.txt
fi
quietly cmake --build build/wasm --target cudasim-builtin
