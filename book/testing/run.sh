#!/bin/sh
# Usage: [CHAPTER=slug] [FORCE=1] run.sh
# Has ctest run each test that has not yet passed with the inputs it has now.
# build/tested/NAME lists the checksums of the inputs that it last passed with.
set -eu
. book/common.sh

TEST_RUN=$(mktemp -d)
trap 'rm -rf "$TEST_RUN"' EXIT
trap 'exit 130' HUP INT TERM

select_tests() {
    ctest --test-dir build --exclude-regex '^(compile|sweep)/' --fixture-exclude-setup '.*' "$@"
}

count() {
    grep -c "^$1" "$TEST_RUN/outcomes" || true
}

select_tests --show-only --tests-regex "^${CHAPTER:-.*}/" | sed -n 's/^ *Test *#[0-9]*: //p' >"$TEST_RUN/names"
[ -s "$TEST_RUN/names" ] || die "ctest knows of no tests."
sed 's|/[^/]*$||' "$TEST_RUN/names" | sort -u | while read -r group; do
    mkdir -p "$TEST_RUN/inputs/$group" "build/tested/$group"
done

book/testing/inputs.sh "$TEST_RUN" >"$TEST_RUN/table"
cut -f 2 "$TEST_RUN/table" | sort -u | tr '\n' '\0' | xargs -0 sha256sum >"$TEST_RUN/sums" 2>/dev/null || true
(cd "$TEST_RUN" && awk -f "$ROOT/book/testing/due.awk" names sums table >due && : >outcomes)

status=0
if [ -s "$TEST_RUN/due" ]; then
    export TEST_RUN
    select_tests --output-on-failure --no-tests=error --parallel "$(nproc)" \
        --tests-regex "^($(paste -s -d '|' "$TEST_RUN/due"))\$" || status=$?
fi

sed -n 's/^skipped \([^ ]*\)/Skipped \1:/p' "$TEST_RUN/outcomes" | sort
while read -r name; do
    [ ! -s "build/tested/$name.skipped" ] || sed "s|^|Skipped in $name: |" "build/tested/$name.skipped"
done <"$TEST_RUN/names"
due=$(wc -l <"$TEST_RUN/due")
current=$(($(wc -l <"$TEST_RUN/names") - due))
[ "$current" -eq 0 ] || echo "$current up to date, and not run again. FORCE=1 runs every test."
echo "$(count passed) passed, $((due - $(count ''))) failed, $(count skipped) skipped"
exit "$status"
