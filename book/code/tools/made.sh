#!/bin/sh
# Usage: made.sh LIST <PATHS
# LIST names the files that one step of the build made last time, and the input
# those that it makes now. Removes the ones that are no longer made, and any
# folder that this empties. The build deletes by such lists, and never by what
# it happens to find, so a reader's own files are safe beside its own.
# A path that ends in @ is a link, and stays if a file has taken its place.
set -eu
export LC_ALL=C
mkdir -p "$(dirname "$1")"
touch "$1"
sort -u >"$1.$$"
comm -23 "$1" "$1.$$" | while IFS= read -r path; do
    case $path in *@) [ -L "${path%@}" ] || continue ;; esac
    [ -d "$path" ] || rm -f "${path%@}"
    rmdir -p "${path%/*}" 2>/dev/null || true
done
mv "$1.$$" "$1"
[ -s "$1" ] || rm "$1"
