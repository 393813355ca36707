#!/bin/sh
# make sph [ARGS="..."] [MPI=no]
# Readies the tools, and leaves the rest to the stand-alone code's own script.
set -eu
. book/common.sh

book/setup tangle cuda >&2
tangle_quietly
LAUNCHER=$ROOT/book/tangle/at-chapter.sh exec sh build/code/tools/sph.sh build/bin/sph
