# For run.sh, in its folder. Reads the tests' names, the files' checksums, and a
# table of each test's files. Writes each test's checksums to inputs/NAME, and
# prints the names of those that differ from when the test last passed.

FILENAME == "names" { order[++count] = $0 }
FILENAME == "sums" { sum[substr($0, 67)] = $1 }
FILENAME == "table" {
    path = shown = substr($0, length($1) + 2)
    sub(/.*\/described\//, "", shown)
    inputs[$1] = inputs[$1] (path in sum ? sum[path] : "absent") " " shown "\n"
}

function last_passed(name,    path, line, text) {
    path = ENVIRON["ROOT"] "/build/tested/" name
    while ((getline line < path) > 0)
        text = text line "\n"
    close(path)
    return text
}

# A test whose inputs nobody has declared is always due.
END {
    for (i = 1; i <= count; i++) {
        name = order[i]
        if (inputs[name] != "" && inputs[name] == last_passed(name) && ENVIRON["FORCE"] != "1")
            continue
        printf "%s", inputs[name] > ("inputs/" name)
        close("inputs/" name)
        print name
    }
}
