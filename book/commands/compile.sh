#!/bin/sh
# Usage: [BACKEND=gpu|sim] [CUDASIM=path] compile.sh [TARGET...]
# Compiles programs from build/code, as it stands, into build/programs. This is
# the very project that a reader downloads, but its messages name the chapters.
# With no TARGET it only configures.
set -eu
. book/common.sh

[ -n "${CUDASIM:-}" ] || book/commands/simulator.sh
take_turn programs

# Asked each time, since a driver may have been installed, or broken, since.
choose_backend build/programs
[ "$BACKEND" = gpu ] || gpu=

# GCC's margin would number the tangled lines, not the chapter's.
plain=-fno-diagnostics-show-line-numbers
sh "$code/tools/configure.sh" "$code" "$ROOT/build/programs" -G Ninja \
    -DBACKEND="$BACKEND" -DFOR_GPU="$gpu" -DCUDASIM="${CUDASIM:-$ROOT/build/bin/cudasim}" \
    -DBOOK_LAUNCHER="$ROOT/book/tangle/at-chapter.sh" -DBOOK_WERROR="${CI:-OFF}" \
    -DBOOK_TEST_LAUNCHER="$ROOT/book/testing/launch.sh" \
    -DCMAKE_C_FLAGS=$plain -DCMAKE_CXX_FLAGS=$plain -DCMAKE_CUDA_FLAGS=-Xcompiler=$plain
[ $# -gt 0 ] || exit 0

# A library that was missing last time may have been installed since.
chapter=${1#chapter.}
chapter=${chapter%%.*}
[ "$chapter" != all ] || chapter='.*'
! grep -q "^$chapter/[^ ]* needs the library" build/programs/unbuilt.txt || quietly cmake build/programs

cmake --build build/programs --parallel "$(nproc)" --target "$@"
