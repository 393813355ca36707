#!/bin/sh
# make exercise [NAME=slug/name], make hint NAME=slug/name
# Readies the tools, and leaves the rest to the stand-alone code's own script.
set -eu
. book/common.sh

# PyCUDA takes minutes to install, so that waits until it is needed.
has_python_answers() {
    [ -n "$(find exercises -name '*.py' 2>/dev/null)" ]
}

book/setup tangle
tangle_quietly
if [ -n "${NAME:-}" ] && [ $# -eq 0 ]; then
    book/setup cuda
    ! has_python_answers || book/setup python
    [ -n "${CUDASIM:-}" ] || quietly book/commands/simulator.sh
    export CUDASIM="${CUDASIM:-$ROOT/build/bin/cudasim}"
fi
exec sh build/code/tools/exercise.sh "$@"
