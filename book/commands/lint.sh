#!/bin/sh
# make lint [CHAPTER=slug]. Runs every check, and fails at the end if any of them did.
set -u
. book/common.sh
failed=

check() {
    echo "lint: $1"
    title=$1
    shift
    "$@" || failed="$failed, $title"
}

# Names the first line of each file that make format would change.
chapters_are_stock_noweb() {
    for file in chapters/*"${folder#chapters/}"/*.nw; do
        differs=$(book/tangle/escape.sh "$file" | cmp - "$file" 2>&1) && continue
        line=${differs##* }
        case $(sed -n "${line}l 0" "$file") in
        *'\r$') cause="this line ends in CRLF" ;;
        '\357\273\277'*) cause="this file begins with a byte-order mark" ;;
        *' $') cause="this line ends in a blank" ;;
        *'<<'* | *'[['*) cause="plain noweb would misread this line" ;;
        *) cause="this line has a tab, or no line end" ;;
        esac
        echo "$file:$line: $cause; run make format"
    done | (! grep . >&2)
}

# with_code PATTERN COMMAND...: runs COMMAND on each published file that matches,
# apart from those that match $except.
with_code() {
    pattern=$1
    shift
    grep "${CHAPTER:+ build/tangled/$CHAPTER/code\$}" build/tangled/published | awk '{ print substr($2, 3) }' |
        grep -v -e '^sim/' -e "${except:-^sim/}" | grep -E "$pattern" |
        while read -r path; do printf '%s\0' "$ROOT/build/code/$path"; done |
        xargs -0 -r -P "$(nproc)" -I FILE book/tangle/at-chapter.sh sh -c '"$@" >&2' - "$@"
}

tidy_code() (
    PRECOMPILED=$(mktemp)
    export PRECOMPILED
    trap 'rm -f "$PRECOMPILED"' EXIT
    ! grep -q '\.cu ' build/tangled/published || book/commands/tidy.sh || exit
    with_code '\.(c|cu|cpp)$' book/commands/tidy.sh FILE
)

# A chapter's tests go without types, as the machinery's do.
typed_code() (
    except='^[^/]*/tests/'
    with_code '\.py$' book/commands/types.sh FILE
)

# The programs that the simulator's tests give it get clang-format only, since
# most of them are mistakes or oddities on purpose.
tidy_simulator() {
    quietly book/commands/simulator.sh
    find sim -name '*.c' ! -path 'sim/tests/*/*' -print0 -o -path 'sim/tests/driver/*.c' -print0 |
        xargs -0 -P "$(nproc)" -n 4 clang-tidy-22 --quiet -p build/sim
}

scripts() {
    find book .ci -type f \( -name '*.sh' -o -name setup -o -name run -o -name full \) -exec shellcheck -x {} +
}

# A node that is not Debian's own must be told where Debian keeps ESLint's parts.
javascript() {
    NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs find book figures -name '*.js' -exec eslint --format unix {} +
}

machinery() {
    check "clang-format, simulator" with_sources clang-format-22 --dry-run --Werror
    check "clang-tidy, simulator" tidy_simulator
    check "luacheck" luacheck --no-color --quiet book
    check "shellcheck" scripts
    check "eslint" javascript
    check "mypy" book/commands/types.sh book/mutants book/serve book/install sim/python book/code/tools/check.py
    check "ruff" ruff check --quiet .
    check "ruff format" ruff format --quiet --diff .
}

folder=
[ -z "${CHAPTER:-}" ] || folder=$(book/commands/folder.sh "$CHAPTER") || exit 1
book/commands/build.sh tangle || exit 1
check "noweb escapes" chapters_are_stock_noweb
check "clang-format" with_code '\.(c|cu|cpp|h)$' book/commands/layout.sh FILE
check "clang-tidy" tidy_code
check "shellcheck, tangled" with_code '\.sh$' shellcheck -x --format gcc FILE
check "ruff, tangled" with_code '\.py$' book/commands/ruff.sh FILE
check "mypy, tangled" typed_code
[ -n "${CHAPTER:-}" ] || machinery
[ -z "$failed" ] || die "lint failed: ${failed#, }"
