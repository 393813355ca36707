#!/bin/sh
# Usage: sh waves.sh CASE RUN [options for sph]
# Runs CASE.ini into the folder CASE-RUN, and has CASE.awk judge it. That leaves
# a table for plotting in CASE-RUN.csv. A table of measured motion that the case
# names is first copied from the folder $LABORATORY.
set -eu
name=$1 run=$2
folder=$name-$run
shift 2
table=$(sed -n 's/^table = //p' "$name.ini")
if [ -n "$table" ] && [ ! -e "$table" ]; then
    cp "${LABORATORY:?must name the folder that holds $table}/$table" .
fi
mkdir -p "$folder"
printf '%s\n' "$@" >"$folder/options"
../sph-solver/sph "$name.ini" --out "$folder" --overwrite --quiet "$@" \
    >"$folder/log" 2>&1 || { cat "$folder/log" >&2 && exit 2; }
awk -v folder="$folder" -v run="$run" -f ../sph-solver/compare.awk -f "$name.awk"
