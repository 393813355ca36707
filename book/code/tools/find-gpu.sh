#!/bin/sh
# Usage: [CUDACXX=nvcc] find-gpu.sh FOLDER [architectures]
# The one answer to "is there a GPU?": whether a program built by this toolkit
# can reach one. Leaves that program as FOLDER/find-gpu, and runs it.
# The status is 0 if there is a GPU, 1 if not, and 2 if nvcc does not work.
set -eu
program=$1/find-gpu
mkdir -p "$1"
shift
"${CUDACXX:-nvcc}" -nodlink -Wno-deprecated-gpu-targets -o "$program.$$" "${0%/*}/find-gpu.c" >&2 || exit 2
mv "$program.$$" "$program"
exec "$program" "$@"
