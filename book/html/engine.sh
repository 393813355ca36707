#!/bin/sh
# Usage: engine.sh scripts | simulator
# Writes build/html/run: what a page loads when the reader first edits or runs a program.
# CUDASIM_WASM may name a simulator that is already built.
set -eu
. book/common.sh
run=build/html/run
mkdir -p $run

write_scripts() {
    cp book/html/run/* $run
    (
        cd "${CODEMIRROR:-/usr/share/javascript/codemirror}"
        cat lib/codemirror.js mode/clike/clike.js addon/comment/comment.js addon/edit/matchbrackets.js \
            >"$ROOT/$run/codemirror.js"
        cp lib/codemirror.css "$ROOT/$run"
        # Debian keeps a package's licence apart from its files.
        licence=LICENSE
        [ -f $licence ] || licence=/usr/share/doc/libjs-codemirror/copyright
        cp $licence "$ROOT/$run/codemirror-licence.txt"
    )
    for file in book/html/run/* codemirror.js codemirror.css codemirror-licence.txt; do
        echo "$run/${file##*/}"
    done | made run
}

# A page that was opened from a file can load a script, and nothing else.
write_simulator() {
    [ -n "${CUDASIM_WASM:-}" ] || book/commands/wasm.sh
    wasm=${CUDASIM_WASM:-build/wasm/lib/cudasim/cudasim-builtin.wasm}
    [ -f "$wasm" ] || die "CUDASIM_WASM must name a file, and '$wasm' is not one."
    heading="// cudasim as WebAssembly, gzipped, in base64. Its checksum is $(cksum <"$wasm")."
    [ "$heading" != "$(head -n 1 $run/cudasim.js 2>/dev/null)" ] || return 0
    printf '%s\nconst cudasimBinary = "%s";\n' "$heading" "$(gzip -9n <"$wasm" | base64 -w 0)" >$run/cudasim.js.new
    settle $run/cudasim.js
    echo $run/cudasim.js | made run-simulator
}

"write_$1"
