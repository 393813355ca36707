#!/bin/sh
# Usage: configure.sh SOURCE-FOLDER BUILD-FOLDER [CMAKE-OPTION...]
# Runs CMake, unless it has already been run with these options and compilers.
# CMake keeps its first choice of compiler for ever, so after a change it starts
# afresh. BUILD-FOLDER/toolchain.txt says what the folder was built with.
set -eu
source=$1 build=$2
shift 2
nvcc=$(command -v "${CUDACXX:-nvcc}") || { echo "nvcc is not on the PATH." >&2; exit 1; }

describe() {
    printf '%s\n' "$source" "$@" "$nvcc"
    "$nvcc" --version
    for compiler in "${CC:-cc}" "${CXX:-c++}" gcc; do
        $compiler --version 2>&1 | head -n 1
    done
    env | grep -E '^(NVCC_.*|CUDA(ARCHS|HOSTCXX|FLAGS)|C(XX)?FLAGS)=.' | sort
}

wanted=$(describe "$@")
[ "$wanted" != "$(cat "$build/toolchain.txt" 2>/dev/null)" ] || [ ! -f "$build/CMakeCache.txt" ] || exit 0
rm -rf "$build/toolchain.txt" "$build/CMakeCache.txt" "$build/CMakeFiles" "$build/.ninja_log"
said=$(CUDACXX=$nvcc cmake -S "$source" -B "$build" --no-warn-unused-cli "$@" 2>&1) ||
    { printf '%s\n' "$said" >&2; exit 1; }
printf '%s\n' "$wanted" >"$build/toolchain.txt"
