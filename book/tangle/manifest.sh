#!/bin/sh
# Usage: manifest.sh SLUG...
# Writes build/tangled/manifest.txt, the one description of the book's programs,
# tests, records and exercises. It holds no line numbers or checksums, so most
# edits leave it as it was.
set -eu
. book/common.sh

for slug; do
    shift
    set -- "$@" "build/tangled/$slug.sums" "build/tangled/$slug.facts"
done
LC_ALL=C awk -f book/code/tools/strip.awk -f book/tangle/reach.awk -f book/tangle/manifest.awk \
    sim/flags.txt book/tangle/libraries.txt "$@" >build/tangled/manifest.txt.new
settle build/tangled/manifest.txt
