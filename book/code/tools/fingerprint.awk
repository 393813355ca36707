# For fingerprint.sh. Reads the manifest, and writes into $WORK a file for each
# record in $NAMES, which holds all that can decide what the record prints.
# Needs strip.awk.

{ row[$1, $2, $3] = $0 }

function list(kind, name, key, items) {
    return split(substr(row[kind, name, key], length(kind name key) + 4), items, " ")
}

function commands(path,    lines, count, i, text) {
    count = split(contents(path), lines, "\n")
    for (i = 1; i <= count; i++)
        if (tolower(lines[i]) ~ /^(\$ |\[exit )/)
            text = text lines[i] "\n"
    return text
}

# A debugger's or a sanitizer's report gives line numbers, and is true only while
# the same code is on those lines.
function cited_lines(path, output,    name, lines, text) {
    name = path
    sub(/.*\//, "", name)
    if (!index(output, name ":"))
        return ""
    split(contents(path), lines, "\n")
    while (match(output, "[^A-Za-z0-9_-]" name ":[0-9]+")) {
        output = substr(output, RSTART + length(name) + 2)
        text = text strip_text(lines[output + 0] "\n", language_of(path)) "\n"
    }
    return text
}

function describe(name, out,    items, count, i, path, output) {
    output = contents(ENVIRON["OUTPUTS"] "/" name ".txt")
    count = list("record", name, "programs", items)
    for (i = 1; i <= count; i++)
        print row["program", items[i], "compiler"], row["program", items[i], "options"],
            row["program", items[i], "libraries"] > out
    count = list("record", name, "files", items)
    for (i = 1; i <= count; i++) {
        path = ENVIRON["CODE"] "/" items[i]
        if (path ~ /\.record$/)
            print commands(path) > out
        else if (language_of(path) == "")
            print items[i] > (out ".data")
        else
            print stripped(path, ("record", name, "layout") in row) cited_lines(path, output) > out
    }
    close(out)
    close(out ".data")
}

END {
    count = split(ENVIRON["NAMES"], names, " ")
    for (n = 1; n <= count; n++)
        describe(names[n], ENVIRON["WORK"] "/" (1000000 + n))
}
