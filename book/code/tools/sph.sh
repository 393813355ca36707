#!/bin/sh
# Usage: [ARGS="..."] [MPI=no] [LAUNCHER=command] sph.sh PROGRAM
# Builds the fluid solver for a GPU, as PROGRAM, and runs it if there are ARGS.
# With Open MPI it is the last chapter's solver, which also runs on many ranks.
set -eu
code=$(cd "$(dirname "$0")/.." && pwd -P)
# shellcheck source=book/code/tools/common.sh
. "$code/tools/common.sh"
program=$1
folder=${program%/*/*}/sph-build

# A cluster may have MPI's launcher and wrappers without its headers.
has_open_mpi() {
    [ "${MPI:-}" != no ] && mpicxx --showme:version >/dev/null 2>&1 &&
        echo '#include <mpi.h>' | mpicxx -E -x c - >/dev/null 2>&1
}

# The build must not take the options of the make that started it.
build() (
    unset MAKEFLAGS MAKELEVEL
    BACKEND=gpu
    choose_backend "${program%/*}"
    sh "$code/tools/configure.sh" "$code" "$folder" -DBACKEND=gpu -DFOR_GPU="$gpu" -DCUDASIM=unused \
        -DPROGRAMS="$solver" -DBOOK_LAUNCHER="${LAUNCHER:-}" -DCMAKE_TARGET_MESSAGES=OFF
    cmake --build "$folder" --parallel "$(nproc)" >&2
    [ ! -s "$folder/unbuilt.txt" ] || die "The solver $(cut -d ' ' -f 2- "$folder/unbuilt.txt")."
    cmp -s "$folder/$solver" "$program" || install "$folder/$solver" "$program"
)

solver=sph-solver/sph
[ -n "$(fact program "$solver" main)" ] || die "$code/$solver.c:1: the solver's source is missing"
if [ -n "$(fact program sph-cluster/sph main)" ] && has_open_mpi; then
    solver=sph-cluster/sph
fi
build

# By default an idle thread spins for so long that a busy machine is brought to a crawl.
export GOMP_SPINCOUNT="${GOMP_SPINCOUNT:-3000}"
set -f
# shellcheck disable=SC2086  # ARGS is a list of words
[ -z "${ARGS:-}" ] || exec "$program" $ARGS
