#!/bin/sh
# Usage: ccache.sh COMPILER ARGUMENT...
# Every compiler is run through this. ccache is the build's one cache of compiled code.
root=${0%/book/commands/*}
export PATH="$root/build/tools/bin:$PATH" CCACHE_DIR="${CCACHE_DIR:-$root/build/ccache}"

# The web edition is built without it, if set-up has not yet been asked for it.
command -v ccache >/dev/null || exec "$@"

# nvcc's preprocessor shows only the device's half of a file, so ccache must go by
# the list of headers instead. Nor does it know that nvcc reads these variables.
export CCACHE_DEPEND=1
export CCACHE_NAMESPACE="${NVCC_PREPEND_FLAGS:-}:${NVCC_APPEND_FLAGS:-}:${NVCC_CCBIN:-}"

# Taking memory in huge pages spares the compilers a third of their page faults.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216

# Nearly all of nvcc's time on a small file goes to reading its own headers, three
# times over. So it first tries without some that few programs use: textures,
# surfaces, the Bessel functions and their kin, and most of <utility>. The macros are
# those headers' guards. If it has anything to say, it starts again in the ordinary way.
case $1 in *nvcc)
    said=$(CPLUS_INCLUDE_PATH=$root/book/commands/lean${CPLUS_INCLUDE_PATH:+:$CPLUS_INCLUDE_PATH} ccache "$@" \
        -D__TEXTURE_INDIRECT_FUNCTIONS_H__ -D__SURFACE_INDIRECT_FUNCTIONS_H__ -D_GLIBCXX_BITS_SPECFUN_H \
        -Xcompiler=-ftrack-macro-expansion=0,-fno-var-tracking 2>&1) && [ -z "$said" ] && exit
    ;;
esac
exec ccache "$@"
