#!/bin/sh
# Usage: typeset.sh SLUG
# Makes one chapter's deck, build/slides/SLUG.pdf.
set -eu
. book/common.sh
. book/weave/pandoc.sh
. book/latex/log.sh

work=build/latex/slides-$1.work
mkdir -p "$work" build/slides
export SLUG="$1" FRAMES="$work/frames.tex"
write_with book/slides/deck.lua json "build/woven/$SLUG.json"

# Nothing on a slide refers to another, so one run is enough.
max_print_line=1000 lualatex -interaction=nonstopmode -halt-on-error -file-line-error \
    -output-directory="$work" -jobname=deck \
    "\\def\\frames{$FRAMES}\\input{book/slides/main.tex}" >/dev/null || explain_failure "$work/deck.log"
refuse_missing_glyphs "$work/deck.log"
mv "$work/deck.pdf" "build/slides/$SLUG.pdf"
rm -r "$work"
