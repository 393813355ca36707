#!/bin/sh
# make mutants [CHAPTER=slug] [SAMPLE=count] [SEED=number]
set -eu
. book/common.sh

book/setup tangle cuda mutants
tangle_quietly
check_chapter
[ -n "${CUDASIM:-}" ] || quietly book/commands/simulator.sh
# Each mutant is different, so caching them would only fill the disk.
export CCACHE_DISABLE=1
exec python3 -B book/mutants/main.py
