#!/bin/sh
# Usage: [NAME=slug/name] [BACKEND=gpu|sim] [CUDASIM=path] exercise.sh [hint]
# With no NAME, lists the exercises and the reader's progress. With one, copies
# its starter to the reader's folder the first time, and judges that copy after.
#
# Beside each answer, .NAME.passed holds the checksum of the last version that
# passed, and .NAME.hints the number of hints shown.
set -eu
code=$(cd "$(dirname "$0")/.." && pwd -P)
# shellcheck source=book/code/tools/common.sh
. "$code/tools/common.sh"

# In the book's checkout, the work must be out of the reach of `make clean`.
home=$code
[ ! -f "$code/../tangled/published" ] || home=${code%/*/*}

# Lines of "number slug/name title", in the book's order.
catalogue() {
    { facts exercise number && facts exercise title; } |
        awk '$1 in number { print number[$1], $0; next } { number[$1] = $2 }'
}

# Sets the names of one exercise's files.
choose() {
    exercise=$code/$1
    starter=$exercise/starter.$(fact exercise "$1" language)
    answer=$home/exercises/$1.${starter##*.}
    notes=${answer%/*}/.${1#*/}
    shown=${answer#"$(pwd -P)"/}
}

progress() {
    if [ ! -f "$answer" ]; then
        echo -
    elif [ ! -f "$notes.passed" ]; then
        echo begun
    elif [ "$(sha256sum <"$answer")" = "$(cat "$notes.passed")" ]; then
        echo 'done'
    else
        echo edited
    fi
}

list() {
    catalogue | while read -r number name title; do
        choose "$name"
        printf '%5s  %-6s  %-28s  %s\n' "$number" "$(progress)" "$name" "$title"
    done | awk -v last="${NAME:-}" '{ print }
        $2 == "done" { passed++ }
        $2 != "done" && (next_one == "" || follows_last) { next_one = $3; follows_last = 0 }
        $3 == last { follows_last = 1 }
        END {
            printf "\n%d of %d done.", passed, NR
            print (next_one == "" ? "" : " Next: make exercise NAME=" next_one)
        }'
}

# An exercise answers to its full name, its last part, its number or its file.
find_exercise() {
    typed=$(printf '%s\n' "$NAME" | tr '[:upper:]' '[:lower:]' |
        sed 's|^ *||; s| *$||; s|^\(.*/\)\{0,1\}exercises/||; s|\.cu\{0,1\}$||; s|\.py$||')
    found=$(catalogue | TYPED=$typed awk '{ split($2, part, "/"); typed = ENVIRON["TYPED"] }
        $1 "" == typed "" || $2 == typed || part[2] == typed { print $2 }')
    [ -n "$found" ] || die "There is no exercise called '$NAME'. 'make exercise' lists them."
    [ "$(printf '%s\n' "$found" | wc -l)" -eq 1 ] || die "Which '$NAME' do you mean?
$found"
    NAME=$found
    choose "$NAME"
}

# With noclobber set, not even a file made this instant can be overwritten.
begin() {
    mkdir -p "${answer%/*}"
    (set -C && cat "$starter" >"$answer")
    rm -f "$notes.passed"
    echo "Your copy is $shown. It begins with what to do."
    echo "Edit it, then have it checked with: make exercise NAME=$NAME"
}

give_hint() {
    mkdir -p "${answer%/*}"
    seen=$(tr -cd 0-9 2>/dev/null <"$notes.hints" | cut -c 1-3)
    count=$(find "$exercise" -name 'hint-*.txt' | wc -l)
    if [ "${seen:-0}" -lt "$count" ]; then
        echo $((seen += 1)) >"$notes.hints"
        printf 'Hint %d of %d\n' "$seen" "$count"
        cat "$exercise/hint-$seen.txt"
    else
        echo "You have had every hint. Here they are again, and the book has a solution."
        for number in $(seq "$count"); do
            printf '\nHint %d\n' "$number"
            cat "$exercise/hint-$number.txt"
        done
    fi
}

# The stand-alone code builds its own simulator, once.
find_tools() {
    if [ -z "${CUDASIM:-}" ]; then
        export CUDASIM="$home/build/judge/bin/cudasim"
        [ -x "$CUDASIM" ] || echo "Building the simulator, which judges the exercises."
        sh "$code/tools/configure.sh" "$code/sim" "$home/build/judge"
        said=$(cmake --build "$home/build/judge" --parallel 4 2>&1) || die "$said"
    fi
    [ -n "${BACKEND:-}" ] || choose_backend "$home/build/bin"
}

# The checksum is taken first, in case the file is saved again meanwhile.
check() {
    [ "${answer##*.}" = c ] || find_tools
    echo "Checking $shown"
    checksum=$(sha256sum <"$answer")
    status=0
    said=$(sh "$code/tools/judge.sh" "$exercise" "$answer") || status=$?
    [ "$status" -ne 77 ] || die "$said"
    printf '%s\n' "$said" | BUILT=$(pwd -P)/ SOURCES=$code/ awk -f "$code/tools/drop-folders.awk"
    if [ "$status" -ne 0 ]; then
        [ "$checksum" != "$(cat "$notes.passed" 2>/dev/null)" ] || rm "$notes.passed"
        echo "Not yet. For a hint: make hint NAME=$NAME"
        exit 1
    fi
    printf '%s\n' "$checksum" >"$notes.passed"
    echo "Passed. $(list | tail -n 1)"
}

check_backend
if [ -z "${NAME:-}" ]; then
    [ $# -eq 0 ] || die "Say which exercise, as in: make hint NAME=$(catalogue | awk '{ print $2; exit }')"
    list
    exit
fi
find_exercise
if [ $# -gt 0 ]; then
    give_hint
elif [ -e "$answer" ]; then
    check
else
    begin
fi
