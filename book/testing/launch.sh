#!/bin/sh
# Usage: launch.sh NAME COMMAND [ARGUMENT...]
# ctest runs every test through this. A test loses its entry in build/tested when
# it starts, and gets one when it passes under run.sh, so nothing that failed, was
# skipped or was interrupted can be taken for up to date.
entry=${0%/book/testing/*}/build/tested/$1
name=$1 run=${TEST_RUN:-}
shift
unset TEST_RUN FORCE # a test may run make test in a checkout of its own
rm -f "$entry" "$entry.skipped"
[ -n "$run" ] || exec "$@"

log=$run/inputs/$name.log
{ "$@" 2>&1; echo $? >"$log.status"; } | tee "$log"
read -r status <"$log.status"
case $status in
0)
    # A module of Python's unittest may pass with some of its cases left out.
    sed -n "s/^\([^ ]*\) .*\.\.\. skipped .\(.*\).\$/\1: \2/p" "$log" >"$entry.skipped"
    [ -s "$entry.skipped" ] || rm "$entry.skipped"
    mv "$run/inputs/$name" "$entry"
    echo "passed $name" >>"$run/outcomes"
    ;;
77) echo "skipped $name $(tail -n 1 "$log")" >>"$run/outcomes" ;;
esac
exit "$status"
