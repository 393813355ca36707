#!/bin/sh
# Usage: types.sh PATH...
# Runs mypy. mypy.ini names the packages whose types it goes without.
set -eu
MYPYPATH=build/code exec build/tools/python/bin/python3 -m mypy --config-file mypy.ini "$@"
