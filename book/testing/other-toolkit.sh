#!/bin/sh
# Usage: other-toolkit.sh FOLDER-OF-NVCC
# Proves that every program builds with a CUDA 12 toolkit, or is skipped with the
# architecture that it needs, and that the simulator works with that toolkit.
set -eu
. book/common.sh
book/commands/build.sh tangle
PATH=$1:$PATH
unset CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER CMAKE_CUDA_COMPILER_LAUNCHER
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# build FOLDER CMAKE-OPTION...
build() {
    folder=$work/$1
    shift
    quietly cmake -S "$code" -B "$folder" -G Ninja -DBOOK_WERROR=ON -DCMAKE_CUDA_COMPILER="$(command -v nvcc)" "$@"
    quietly cmake --build "$folder"
    echo "Built $(grep -cv @ "$folder/made.txt") programs in ${folder##*/}."
}

# A first line that names no architecture gets sm_52 from this nvcc.
build sm_52 -DBACKEND=gpu -DCUDASIM=unused -DCMAKE_CUDA_ARCHITECTURES=52-virtual
cat "$work/sm_52/unbuilt.txt"
! grep -v 'needs the architecture' "$work/sm_52/unbuilt.txt" || die "Those were not compiled at all."

# The rest must build for the very architecture that they say they need.
for least in $(facts program architecture | cut -d ' ' -f 2 | sort -u); do
    build "sm_$least" -DBACKEND=gpu -DCUDASIM=unused -DCMAKE_CUDA_ARCHITECTURES="$least-virtual" \
        -DPROGRAMS="$(facts program architecture | sed -n "s/ $least\$//p" | paste -s -d '|')"
    [ ! -s "$work/sm_$least/unbuilt.txt" ] || die "$(cat "$work/sm_$least/unbuilt.txt")"
done

# The first chapter that has a kernel to simulate.
first=$(facts program needs | awk '$2 == "cuda" { print $1; exit }')
build simulator -DBACKEND=sim -DPROGRAMS="${first%/*}/.*"
ctest --test-dir "$work/simulator" --output-on-failure --no-tests=error --parallel "$(nproc)"
