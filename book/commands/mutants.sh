#!/bin/sh
# make mutants [CHAPTER=slug] [SAMPLE=count] [SEED=number]
set -eu
. book/common.sh
hurry_nvcc

book/setup tangle cuda mutants
tangle_quietly
check_chapter
[ -n "${CUDASIM:-}" ] || quietly book/commands/simulator.sh
# No mutant is ever compiled twice.
unset CMAKE_CUDA_COMPILER_LAUNCHER
exec python3 -B book/mutants/main.py
