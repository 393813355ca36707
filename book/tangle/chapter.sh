#!/bin/sh
# Usage: chapter.sh SLUG FILE.nw... [DATA-FILE...]
# Tangles one chapter into build/tangled/SLUG: its pipeline stream, its files,
# their line maps, their checksums and its rows of the manifest. A fault leaves
# the last good result.
set -eu
. book/common.sh

slug=$1
shift
export DATA=
for file; do
    shift
    case $file in
    chapters/*/data/*) DATA="$DATA $file" ;;
    *) set -- "$@" "$file" ;;
    esac
done

result=build/tangled/$slug
export OUT="$result.new" ROOTS="$result.new/roots" LC_ALL=C
trap 'rm -rf "$OUT"' EXIT
rm -rf "$OUT"
mkdir -p "$OUT/code/$slug" "$OUT/maps/$slug"

stage="awk -v slug=$slug -f book/tangle/stream.awk"
book/tangle/markup.sh "$@" >"$OUT/stream"
$stage -f book/tangle/roots.awk "$OUT/stream" >"$ROOTS"
awk '{ print $1 }' "$ROOTS" | sed -n 's|/[^/]*$||p' | sort -u |
    while read -r folder; do mkdir -p "$OUT/code/$folder" "$OUT/maps/$folder"; done
notangle -markup cat -filter "$stage -f book/tangle/tag.awk" <"$OUT/stream" >"$OUT/tagged"
$stage -f book/tangle/split.awk -f book/tangle/command.awk -f book/tangle/programs.awk "$OUT/tagged"
$stage -f book/tangle/exercises.awk "$OUT/stream"
for file in $DATA; do
    [ -f "$file" ] || die "$file:1: a chapter's data/ holds files, and no folders"
    cp "$file" "$OUT/code/$slug/"
done
(cd "$OUT/code" && find . -type f -exec sha256sum {} + | sort -k 2) >"$result.sums.new"
mv "$OUT/facts" "$result.facts.new"

rm -rf "$result"
mv "$OUT" "$result"
settle "$result.sums"
settle "$result.facts"
