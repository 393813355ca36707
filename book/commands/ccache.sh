#!/bin/sh
# Usage: ccache.sh COMPILER ARGUMENT...
# Every compiler is run through this. ccache is the build's one cache of compiled code.
export CCACHE_DIR="${CCACHE_DIR:-${0%/book/commands/*}/build/ccache}"

# nvcc's preprocessor shows only the device's half of a file, so ccache must go by
# the list of headers instead. Nor does it know that nvcc reads these variables.
export CCACHE_DEPEND=1
export CCACHE_NAMESPACE="${NVCC_PREPEND_FLAGS:-}:${NVCC_APPEND_FLAGS:-}:${NVCC_CCBIN:-}"

# Taking memory in huge pages spares the compilers a third of their page faults.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216

PATH=${0%/book/commands/*}/build/tools/bin:$PATH exec ccache "$@"
