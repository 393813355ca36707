#!/bin/sh
# Usage: sh judge.sh CASE RUN [options for sph]
# Runs channel, pressures or cylinder into the folder CASE-RUN, and compares it
# with the known answer. That leaves a table for plotting in CASE-RUN.csv.
# For the cylinder, give any other spacing as SPACING=0.01 before the command.
set -eu
name=$1 run=$2
folder=$name-$run
shift 2
spacing=${SPACING:-$(awk '$1 == "spacing" { print $3 }' "$name.ini")}
mkdir -p "$folder"
../sph-solver/sph "$name.ini" --out "$folder" --overwrite --quiet \
    --set case.spacing="$spacing" "$@" \
    >"$folder/log" 2>&1 || { cat "$folder/log" >&2; exit 2; }
script=channel.awk
if [ "$name" = cylinder ]; then
    script=cylinder.awk
    ./voids "$spacing" 0 0 2.2 0.41 "$folder"/particles-*.vtp \
        >"$folder/voids.csv"
fi
awk -v folder="$folder" -v run="$run" \
    -f ../sph-solver/compare.awk -f judge.awk -f "$script"
