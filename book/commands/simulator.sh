#!/bin/sh
# Usage: simulator.sh [sanitized]
# Builds sim/ in build/sim and installs it as build/bin/cudasim, or builds it
# with sanitizers in build/sim-sanitized.
set -eu
. book/common.sh

folder=build/sim${1:+-$1}
take_turn simulator
sh book/code/tools/configure.sh "$ROOT/sim" "$ROOT/$folder" -G Ninja -DCUDASIM_SANITIZE="${1:+ON}" \
    -DCUDASIM_WERROR="${CI:-OFF}" -DCUDASIM_TEST_LAUNCHER="$ROOT/book/testing/launch.sh" \
    -DCMAKE_INSTALL_PREFIX="$ROOT/build" -DCUDASIM_PYTHON="$ROOT/build/tools/python/bin/python3"
cmake --build "$folder"
[ $# -eq 0 ] || exit 0
quietly cmake --install "$folder"
cut -c "$(($(printf '%s' "$ROOT" | wc -c) + 2))-" "$folder/install_manifest.txt" | made simulator
