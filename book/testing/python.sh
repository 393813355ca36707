#!/bin/sh
# Usage: python.sh ARGUMENT...
# Runs python3 for the tests in book/tests, with the tools and modules that set-up fetched.
set -eu
start=$(pwd)
cd "$(dirname "$0")/../.."
. book/common.sh
cd "$start"
PYTHONPATH=$ROOT/build/tools/modules exec python3 "$@"
