#!/bin/sh
# Usage: tidy.sh FILE
# Runs clang-tidy on one tangled C, C++ or CUDA file, and the headers it includes.
set -eu
. book/common.sh

# Ends the script. The margin goes, since it numbers the tangled lines and not the chapter's.
tidy() {
    said=$(clang-tidy-22 --quiet "$@") && status=0 || status=$?
    [ -z "$said" ] || printf '%s\n' "$said" | sed -E 's/^ +[0-9]* \| /    /'
    exit "$status"
}

file=$1
toolkit=$(toolkit_folder)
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

# Clang, unlike GCC and nvcc, counts an unused inline helper as a fault.
case $file in
*.c) set -- "$@" -std=gnu11 -fopenmp -idirafter "$toolkit/include" ;;
*.cpp) set -- "$@" -std=gnu++17 -fopenmp -idirafter "$toolkit/include" ;;
*.cu)
    set -- "$@" -x cuda --cuda-path="$toolkit" --cuda-host-only --cuda-gpu-arch=sm_80 -nocudalib \
        -Wno-unused-function -Wno-unknown-cuda-version -isystem "$toolkit/include/cccl"
    ;;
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
