#!/bin/sh
# Usage: plot.sh figures/SLUG/NAME.gp
# Draws a gnuplot plot. The SVG is made from the PDF, so the two editions cannot
# differ, and neither depends on the reader's fonts.
set -eu
. book/common.sh

folder=${1%/*}
slug=${folder#*/}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A plot runs in its own folder, beside the records that it reads. What is not
# there, gnuplot looks for in the chapter's data.
for data in chapters/[0-9][0-9]-"$slug"/data chapters/[A-Z]-"$slug"/data; do
    [ ! -d "$data" ] || export GNUPLOT_LIB="../../$data"
done
if ! said=$(cd "$folder" && gnuplot ../style.gp "${1##*/}" 2>&1 >"$work/plot.pdf") || [ -n "$said" ]; then
    die "$(printf '%s\n' "$said" | sed "s|^\"\\([^\"]*\\)\",\\{0,1\\} line \\([0-9]*\\):|$folder/\\1:\\2:|")"
fi
pdftocairo -svg "$work/plot.pdf" "$work/plot.svg"
mkdir -p "build/latex/$folder" "build/html/$folder"
mv "$work/plot.pdf" "build/latex/${1%.gp}.pdf"
mv "$work/plot.svg" "build/html/${1%.gp}.svg"
