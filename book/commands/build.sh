#!/bin/sh
# Usage: build.sh TARGET... | CHAPTER=slug build.sh html|slides
# Builds targets of the top-level CMakeLists.txt, configuring on first use.
set -eu
. book/common.sh

if [ -n "${CHAPTER:-}" ] && { [ "$*" = html ] || [ "$*" = slides ]; }; then
    folder=$(book/commands/folder.sh "$CHAPTER")
    case $1:$folder in
    slides:chapters/00-* | slides:chapters/[A-Z]-*) die "$folder: only numbered chapters have slides" ;;
    esac
    set -- "$1.$CHAPTER"
fi

take_turn book
[ -f build/build.ninja ] || quietly cmake -S "$ROOT" -B "$ROOT/build" -G Ninja
cmake --build build --target "$@"
