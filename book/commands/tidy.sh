#!/bin/sh
# Usage: PRECOMPILED=file tidy.sh [FILE]
# Runs clang-tidy on one tangled C, C++ or CUDA file, and the headers it includes.
# With no FILE, precompiles CUDA's own headers, which would take most of each run.
set -eu
. book/common.sh

# Ends the script. The margin goes, since it numbers the tangled lines and not the chapter's.
tidy() {
    said=$(${language:-} clang-tidy-22 --quiet "$@") && status=0 || status=$?
    [ -z "$said" ] || printf '%s\n' "$said" | sed -E 's/^ +[0-9]* \| /    /'
    exit "$status"
}

toolkit=$(toolkit_folder)

# Clang, unlike GCC and nvcc, counts an unused inline helper as a fault.
with_cuda_options() {
    "$@" -x cuda --cuda-path="$toolkit" --cuda-host-only --cuda-gpu-arch=sm_80 -nocudalib \
        -Wno-unused-function -Wno-unknown-cuda-version -isystem "$toolkit/include/cccl"
}

if [ $# -eq 0 ]; then
    with_cuda_options sh -c 'exec "$@" /dev/null' - clang-22 -S -Xclang -emit-pch -o "$PRECOMPILED"
    exit
fi

file=$1
path=${file#"$code"/}
program=$(facts program sources | grep -m 1 -E " $path( |\$)" | cut -d ' ' -f 1)
macros=$(fact program "$program" options | tr ' ' '\n' | grep '^-D' || true)

# Clang borrows GCC's omp.h, which is the one that the programs are built with.
# shellcheck disable=SC2086  # one word for each macro
set -- -Wall -Wextra -I "$code" $macros -idirafter "$(gcc -print-file-name=include)"
for folder in $(fact program "$program" include-folders); do
    set -- "$@" -I "$(cd "$code" && readlink -f "$folder")"
done
for header in $(fact program "$program" first-headers); do
    set -- "$@" -include "$code/$header"
done

# shellcheck disable=SC2046  # one word for each option
! have mpicc || set -- "$@" -DOMPI_SKIP_MPICXX $(mpicc --showme:compile | sed 's/-I/-isystem /g')

case $file in
*.c) set -- "$@" -std=gnu11 -fopenmp -idirafter "$toolkit/include" ;;
*.cpp) set -- "$@" -std=gnu++17 -fopenmp -idirafter "$toolkit/include" ;;
*.cu) set -- "$@" -include-pch "$PRECOMPILED" && language=with_cuda_options ;;
esac

# An exercise's checker is compiled after an answer, and cannot be without one.
case $file in
*/check.c | */check.cu)
    tidy --checks=-bugprone-suspicious-include "$file" -- "$@" \
        -include "${file%/*}/solution.${file##*.}"
    ;;
esac

# The linter is right about code that is wrong on purpose, and need not say so.
case $file in
*/starter.* | */wrong*.*) is_broken=yes ;;
*) is_broken=$(fact file "$path" broken) ;;
esac
if [ -n "$is_broken" ]; then
    tidy --checks='-clang-analyzer-*,-bugprone-sizeof-*' "$file" -- "$@" -w
fi
tidy "$file" -- "$@"
