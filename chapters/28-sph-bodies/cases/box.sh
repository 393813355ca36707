#!/bin/sh
# Usage: sh box.sh CASE.ini SPACING DENSITY...
# Floats the box of box.ini or box-3d.ini at each density, and compares its
# draught with Archimedes's. The runs last 8 s, since a heavy box is slow to
# settle. Each leaves CASE-DENSITY.csv, for plotting.
set -eu
name=${1%.ini} spacing=$2 status=0
shift 2
echo "step     draught  theory   error   bound   swing    lost verdict"
for density; do
    folder=$name-$density
    mkdir -p "$folder"
    ../sph-solver/sph "$name.ini" --out "$folder" --overwrite --quiet \
        --set case.spacing="$spacing" --set box.density="$density" \
        --set time.end=8 >"$folder/log" 2>&1 || { cat "$folder/log" >&2; exit 2; }
    awk -v folder="$folder" -v spacing="$spacing" -v density="$density" \
        -f ../sph-solver/compare.awk -f box.awk || status=1
done
exit $status
