# Works out which programs and files something uses, by following #include
# lines, imports, and the names that its commands, scripts and strings mention.
# Needs strip.awk, and from manifest.awk: home[PATH], files[], fact[] and value_of().

# Forgets what was reached before. Names are looked for in CHAPTER's folder.
function start_from(chapter) {
    working_folder = chapter
    reached_files = reached_programs = ""
    pattern_count = word_count = 0
    split("", is_reached)
    split("", is_word)
}

function tidied(path) {
    path = "/" path
    while (sub(/\/\.?\//, "/", path) || sub(/\/[^\/.][^\/]*\/\.\.\//, "/", path))
        continue
    return substr(path, 2)
}

function folder_of(path) {
    return sub(/\/[^\/]*$/, "", path) ? path : "."
}

# Sets includes[PATH] and mentions[PATH] to lists of names, as the file spells them.
function scan(path,    lines, count, i, line, language) {
    includes[path] = mentions[path] = ""
    language = language_of(path)
    if (language == "" && path !~ /\.(test|record)$/)
        return
    count = split(language == "c" ? contents(home[path] "/" path) : stripped(home[path] "/" path), lines, "\n")
    for (i = 1; i <= count; i++) {
        line = lines[i]
        # There is a great deal of C, and few of its lines can name a file.
        if (language == "c" && line !~ /include|".*[.].*"/)
            continue
        if (language == "c")
            line = strip_text(line "\n", language)
        if (language == "c" && sub(/^\n # include/, "", line)) {
            gsub(/[ \n"<>]/, "", line)
            includes[path] = includes[path] " " line
        } else if (language == "py" && sub(/^[0-9]+ (from|import) /, "", line))
            mentions[path] = mentions[path] modules_in(line)
        else if (language == "c" || language == "py" || language == "awk")
            mentions[path] = mentions[path] strings_in(line)
        else if (language != "" || sub(/^\$ /, "", line))
            mentions[path] = mentions[path] " " line
    }
    gsub(/\$\{[^}]*\}/, "$x", mentions[path])
    gsub(/[^A-Za-z0-9_.\/$*-]+/, " ", mentions[path])
}

function modules_in(line) {
    sub(/ import .*/, "", line)
    gsub(/ as [^ ]+/, "", line)
    gsub(/ \. /, "/", line)
    gsub(/ , /, ".py ", line)
    return " " line ".py"
}

function strings_in(line,    found) {
    while (match(line, STRING "|" CHARACTER)) {
        found = found " " substr(line, RSTART, RLENGTH)
        line = substr(line, RSTART + RLENGTH)
    }
    return found
}

function reach_header(name, folders,    places, count, i, path) {
    count = split(folders " .", places, " ")
    for (i = 1; i <= count; i++)
        if ((path = tidied(places[i] "/" name)) in home)
            return reach_file(path, folders)
}

function reach_file(path, folders,    names, count, i) {
    if (path in is_reached)
        return
    is_reached[path] = 1
    reached_files = reached_files " " path
    if (!(path in includes))
        scan(path)
    count = split(includes[path], names, " ")
    for (i = 1; i <= count; i++)
        reach_header(names[i], folder_of(path) " " folders)
    count = split(mentions[path], names, " ")
    for (i = 1; i <= count; i++)
        reach_mention(names[i], language_of(path))
}

function reach_program(name,    sources, count, i) {
    if (("program", name) in is_reached)
        return
    is_reached["program", name] = 1
    reached_programs = reached_programs " " name
    count = split(value_of("program", name, "main") " " value_of("program", name, "first-headers") " " \
        value_of("program", name, "sources"), sources, " ")
    for (i = 1; i <= count; i++)
        if (sources[i] in home)
            reach_file(sources[i], value_of("program", name, "include-folders"))
}

function reach_name(name, language,    path, stem) {
    stem = path = tidied(working_folder "/" name)
    sub(/\.[^.\/]*$/, "", stem)
    if (language != "c" && name ~ /\// && ("program", path, "main") in fact)
        reach_program(path)
    else if (language == "py" && !(path in home) && name in home)
        reach_file(name)
    else if (path in home && !(language == "c" && language_of(path) == "c"))
        reach_file(path, value_of("program", stem, "include-folders"))
}

# Only commands and shell scripts have variables and wildcards.
function reach_mention(name, language,    is_shell, stem) {
    is_shell = language == "" || language == "sh"
    if (is_shell && sub(/^\$[A-Za-z0-9_]+\//, "", name) && name !~ /\./)
        return
    if (name !~ /[$*]/)
        reach_name(name, language)
    else if (is_shell && name ~ /^\.\/|\.[a-z]+$/)
        patterns[++pattern_count] = name
    stem = name
    sub(/\..*/, "", stem)
    if (is_shell && stem ~ /^[A-Za-z0-9_-]+$/ && !(stem in is_word))
        is_word[words[++word_count] = stem] = 1
}

function reach_wildcard(pattern,    f) {
    pattern = tidied(working_folder "/" pattern)
    gsub(/\./, "[.]", pattern)
    gsub(/\*|\$[A-Za-z0-9_]*/, "[^/]*", pattern)
    for (f = 1; f in files; f++)
        if (files[f] ~ "^" pattern "$")
            reach_file(files[f])
}

# In "$name.awk" the variable may stand for any word that has been seen.
function reach_patterns(    p, w, name) {
    for (p = 1; p <= pattern_count; p++)
        if (patterns[p] ~ /\*/)
            reach_wildcard(patterns[p])
        else
            for (w = 1; w <= word_count; w++) {
                name = patterns[p]
                gsub(/\$[A-Za-z0-9_]*/, words[w], name)
                reach_name(name, "sh")
            }
}
