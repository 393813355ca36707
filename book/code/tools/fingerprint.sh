#!/bin/sh
# Usage: fingerprint.sh OUTPUTS CHAPTER/NAME...
# Prints "CHAPTER/NAME HASH" for each of those records. The hash covers its
# commands, the options of the programs that it runs, and every file that the
# manifest lists for it, less comments and layout. What the record printed is
# read from OUTPUTS/CHAPTER/NAME.txt.
set -eu
CODE=$(cd "$(dirname "$0")/.." && pwd)
OUTPUTS=$1
shift
[ $# -gt 0 ] || exit 0
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
export CODE OUTPUTS WORK NAMES="$*" LC_ALL=C

awk -f "$CODE/tools/strip.awk" -f "$CODE/tools/fingerprint.awk" "$CODE/manifest.txt"

# Data may be binary, which awk cannot be trusted with.
for list in "$WORK"/*.data; do
    [ -f "$list" ] || continue
    (cd "$CODE" && xargs sha256sum) <"$list" >>"${list%.data}"
    rm "$list"
done
(cd "$WORK" && sha256sum -- *) | while read -r hash _; do
    echo "$1 $hash"
    shift
done
