#!/bin/sh
# Usage: write.sh chapter SLUG | links | sources | front PICTURE WHAT-IT-SHOWS
# Writes the web edition into build/html.
set -eu
. book/common.sh
. book/weave/pandoc.sh

# copy FOLDER FILE...
copy() {
    folder=$1
    shift
    mkdir -p "$folder"
    cp -L "$@" "$folder"
    for file; do echo "$folder/${file##*/}"; done >>"$MADE"
}

MADE=$(mktemp)
trap 'rm -f "$MADE"' EXIT
mkdir -p build/html/search build/html/figures build/html/programs build/html/editor
export SLUG="${2:-}" MADE
case $1 in
chapter)
    mkdir -p "build/html/code/$SLUG"
    write_with book/html/chapter.lua json "build/woven/$SLUG.json"
    rmdir "build/html/code/$SLUG" 2>/dev/null || true
    made "$SLUG.html" <"$MADE"
    ;;
links) write_with book/html/resolve.lua commonmark /dev/null ;;
sources)
    write_with book/html/sources.lua commonmark /dev/null
    made sources <"$MADE"
    ;;
front)
    export SLUG='' PICTURE="$2" PICTURE_SHOWS="$3"
    katex=${KATEX:-/usr/share/javascript/katex}
    copy build/html book/html/assets/*.css book/html/assets/*.js
    copy build/html/editor book/html/editor/*
    copy build/html/katex "$katex/katex.min.js" "$katex/katex.min.css"
    copy build/html/katex/fonts "$katex"/fonts/*.woff2
    for page in playground exercises front; do
        write_with "book/html/$page.lua" commonmark+smart+fenced_divs+attributes "book/html/$page.md"
    done
    made index.html <"$MADE"
    ;;
esac
