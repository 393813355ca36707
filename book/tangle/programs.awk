# Checks that a chapter's programs, tests and records go together, and writes
# their rows of the manifest to $OUT/facts.
# Needs stream.awk, split.awk, command.awk, -v slug=SLUG and the data files in $DATA.

BEGIN {
    facts = ENVIRON["OUT"] "/facts"
    split("main compiler command sources options include-folders first-headers library-folders " \
        "libraries architecture", KEYS, " ")
}

function stem(name) {
    name = substr(name, length(slug) + 2)
    sub(/\.[^.]*$/, "", name)
    return name
}

function is_exercise(name) {
    return name ~ /\/.*\//
}

function declare(name,    k) {
    if (part[name, "compiler"] != " python3" && part[name, "output"] != " " name)
        fault(program_at[name], "the compile command must say -o " name)
    if (!((slug "/" name ".test") in root_at))
        fault(program_at[name], "this program has no test; add <<" slug "/" name ".test>>=")
    for (k = 1; k in KEYS; k++)
        if (part[name, KEYS[k]] != "")
            print "program", slug "/" name, KEYS[k] part[name, KEYS[k]] > facts
}

function declare_data(file,    name) {
    name = file
    sub(/.*\//, "", name)
    if ((slug "/" name) in root_at)
        fault(root_at[slug "/" name], "this file has the same name as " file)
    print "file", slug "/" name, "data yes" > facts
}

# The comments that say something to the build.
function read_mark(mark) {
    if (mark ~ /^Broken on /)
        print "file", path, "broken yes" > facts
    else if (sub(/^Needs a real card: */, "", mark))
        print "file", path, "card", mark > facts
    else if (mark ~ /^Needs compute capability [0-9]+\.[0-9]([^0-9]|$)/)
        print "file", path, "architecture", int(10 * substr(mark, 26) + 0.5) > facts
    else if (mark ~ /^Needs compute capability/)
        fault(origin, "give the compute capability as a number, such as 6.1")
}

function read_record_mark(    name) {
    name = slug "/" stem(path)
    if (tolower(text) == "[depends on layout]")
        print "record", name, "layout yes" > facts
    else if (tolower(text) ~ /^\[only on [a-z0-9 -]+\]$/)
        print "record", name, "only-on", substr(text, 10, length(text) - 10) > facts
    else
        return 0
    return 1
}

function read_transcript_line() {
    if (path ~ /\.record$/ && read_record_mark())
        return
    if (written == 1 && text !~ /^\$ /)
        fault(origin, "a transcript begins with a command, after \"$ \"")
    else if (path ~ /\.record$/ && tolower(text) !~ /^(\$ |\[exit [0-9]+\]$|$)/)
        fault(origin, "a record lists commands only; `make record` supplies their output")
    if (text ~ /^\$ / && (index(text " ", "./" stem(path) " ") || index(text " ", " " stem(path) ".py ")))
        runs_its_program[path] = 1
}

function check_root(name) {
    if (is_exercise(name))
        return
    if (name ~ /\.(c|cu|cpp)$/ && !(name in compiled_at))
        fault(root_at[name], "no compile command names " name "; a program's first line is " \
            "\"// nvcc -o " stem(name) " " substr(name, length(slug) + 2) "\"")
    if (name ~ /\.test$/ && !(stem(name) in program_at))
        fault(root_at[name], "there is no program called " stem(name) " to test")
    else if (name ~ /\.test$/ && !(name in runs_its_program))
        fault(root_at[name], "this test never runs ./" stem(name))
}

text ~ /^(\/\/|#) (Needs|Broken) / { read_mark(substr(text, index(text, " ") + 1)) }
path ~ /\.(test|record)$/ { read_transcript_line() }

END {
    for (p = 1; p <= path_count; p++)
        check_root(paths[p])
    for (source in compiled_at)
        if (index(source, slug "/") == 1 && !(source in root_at))
            fault(compiled_at[source], "the compile command names " source ", which is not defined")
    printf "" > facts
    for (p = 1; p <= program_count; p++)
        declare(programs[p])
    data_count = split(ENVIRON["DATA"], data, " ")
    for (d = 1; d <= data_count; d++)
        declare_data(data[d])
    exit failed
}
