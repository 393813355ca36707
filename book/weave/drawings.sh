#!/bin/sh
# Usage: drawings.sh figures/SLUG/NAME.tex...
# Draws a chapter's TikZ pictures, each as a PDF and an SVG made from it. TeX takes
# far longer to start than to draw one, so they are the pages of a single run.
set -eu
. book/common.sh

work=$(mktemp -d "build/latex.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
for source; do
    printf '\\drawing{%s}\n' "$source"
done >"$work/list.tex"

# A fault that TeX gives no place for belongs to the drawing that it had reached.
first_fault() {
    awk '/^Drawing: / { drawing = $2 }
        sub(/^(\.\/)?figures\//, "figures/") && /^[^:]*:[0-9]+: / { print; exit }
        sub(/^(! |[^ :]*:[0-9]+: )/, "") { print drawing ":1: " $0; exit }' drawing="$1" "$work/all.log"
}

max_print_line=1000 lualatex -interaction=nonstopmode -halt-on-error -file-line-error \
    -output-directory="$work" -jobname=all "\\def\\drawings{$work/list.tex}\\input{figures/style.tex}" \
    >/dev/null || die "$(first_fault "$1")"

pdfseparate "$work/all.pdf" "$work/%d.pdf"
mkdir -p "build/latex/${1%/*}" "build/html/${1%/*}"
page=0
for source; do
    page=$((page + 1))
    pdftocairo -svg "$work/$page.pdf" "build/html/${source%.tex}.svg"
    mv "$work/$page.pdf" "build/latex/${source%.tex}.pdf"
done
