# Compares a command's output, on standard input, and its -v status with what
# the file $TRANSCRIPT promises after the command on line -v first.
#
#   ...           in a line, stands for any text
#   [more lines]  stands for any number of lines, or none
#   [exit N]      the command ends with status N rather than 0
#   [any order]   the lines may come in any order
#   [simulator: TEXT]   on -v backend=sim, a report in $REPORTS begins with TEXT
#
# -v backend=page is the simulator in the web page, with its own compiler. There:
#
#   [page: TEXT]   an error that begins with TEXT takes the place of the lines,
#                  which are those of another tool, such as AddressSanitizer
#   [page refuses: TEXT]   it cannot run the command, and its reason holds TEXT

function read_transcript(    number, line) {
    while ((getline line < transcript) > 0) {
        if (++number == first)
            command = line
        else if (number < first)
            continue
        else if (line ~ /^\$ /)
            break
        else if (tolower(line) ~ /^\[exit [0-9]+\]$/)
            wanted_status = substr(line, 7) + 0
        else if (tolower(line) == "[any order]")
            any_order = 1
        else if (tolower(line) ~ /^\[simulator: .*\]$/)
            diagnosis[number] = substr(line, 13, length(line) - 13)
        else if (tolower(line) ~ /^\[page: .*\]$/)
            page_error = substr(line, 8, length(line) - 8)
        else if (tolower(line) ~ /^\[page refuses: .*\]$/)
            page_refusal = substr(line, 16, length(line) - 16)
        else if (line != "") {
            wanted[++wanted_count] = line
            wanted_at[wanted_count] = number
        }
    }
}

# Layout is not compared: a run of blanks is one blank.
function squeezed(line) {
    gsub(/[ \t\r]+/, " ", line)
    gsub(/^ | $/, "", line)
    return line
}

function matches(line, pattern,    pieces, count, i, at) {
    line = squeezed(line)
    count = split(squeezed(pattern), pieces, /\.\.\./)
    if (count == 1)
        return line == pieces[1] ""
    if (substr(line, 1, length(pieces[1])) != pieces[1] "")
        return 0
    line = substr(line, length(pieces[1]) + 1)
    for (i = 2; i < count; i++) {
        if (!(at = index(line, pieces[i])))
            return 0
        line = substr(line, at + length(pieces[i]))
    }
    at = length(line) - length(pieces[count])
    return at >= 0 && substr(line, at + 1) == pieces[count] ""
}

function is_gap(w) {
    return tolower(wanted[w]) == "[more lines]"
}

# Whether the lines wanted from w on are the lines got from g on. Leaves in
# `reached` the furthest wanted line that was tried.
function in_order(w, g) {
    for (; w <= wanted_count && !is_gap(w); w++) {
        reached = w > reached ? w : reached
        if (g > got_count || !matches(got[g++], wanted[w]))
            return 0
    }
    if (w > wanted_count) {
        reached = w
        return g > got_count
    }
    for (; g <= got_count + 1 && !((w, g) in tried); g++) {
        tried[w, g] = 1
        if (in_order(w + 1, g))
            return 1
    }
    return 0
}

function claim(w,    g) {
    for (g = 1; g <= got_count; g++)
        if (!claimed[g] && matches(got[g], wanted[w]))
            return claimed[g] = 1
    return 0
}

function in_any_order(    has_gap) {
    for (reached = 1; reached <= wanted_count; reached++)
        if (is_gap(reached))
            has_gap = 1
        else if (!claim(reached))
            return 0
    return has_gap || got_count == wanted_count
}

# Every report must be foretold, and everything foretold must be reported.
function check_reports(    line, message, number, is_foretold, is_seen) {
    while ((getline line < ENVIRON["REPORTS"]) > 0) {
        reports = reports line "\n"
        if (!match(line, /: (error|warning): /))
            continue
        if (line ~ /: error: /)
            wanted_status = 66
        message = substr(line, RSTART + RLENGTH)
        is_foretold = 0
        for (number in diagnosis)
            if (matches(message, diagnosis[number] "..."))
                is_foretold = is_seen[number] = 1
        surprises += !is_foretold
    }
    if (surprises)
        fail(first, "the simulator found a mistake while running this:")
    for (number in diagnosis)
        if (!(number in is_seen))
            fail(number, "expected the simulator to report \"" diagnosis[number] "\":")
}

# Ends the comparison, which only this error and this status can pass.
function demand_error(pattern, error_status,    line, g) {
    while ((getline line < ENVIRON["REPORTS"]) > 0)
        got[++got_count] = line
    for (g = 1; g <= got_count && got[g] !~ /: error: /; g++)
        continue
    if (status != error_status || !matches(got[g], "...: error: " pattern "..."))
        fail(first, "expected the page's first error to be \"" pattern "\", with status " error_status ":")
    exit 0
}

function fail(number, message,    g) {
    printf "%s", reports
    printf "%s:%d: error: %s\n%s\n", transcript, number, message, command
    for (g = 1; g <= got_count && g <= 60; g++)
        print got[g]
    printf "[exit %d]\n", status
    exit 1
}

/[^ \t\r]/ { got[++got_count] = $0 }

END {
    transcript = ENVIRON["TRANSCRIPT"]
    read_transcript()
    if (backend == "page" && page_refusal != "")
        demand_error("..." page_refusal, 69)
    if (backend == "page" && page_error != "")
        demand_error(page_error, wanted_status == 65 ? 65 : 66)
    if (backend == "sim" || backend == "page")
        check_reports()
    agrees = any_order ? in_any_order() : in_order(1, 1)
    if (!agrees && reached <= wanted_count)
        fail(wanted_at[reached], "expected \"" wanted[reached] "\", but this is what happened:")
    if (!agrees)
        fail(first, "the command printed more than expected:")
    if (status != wanted_status + 0)
        fail(first, "expected exit status " wanted_status + 0 ", but this is what happened:")
}
