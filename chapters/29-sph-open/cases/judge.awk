# What channel.awk and cylinder.awk share. It follows sph-solver's compare.awk.

# The first row of the last so many seconds.
function first_of_last(seconds,    r) {
    must_reach(seconds)
    for (r = last; r > 1 && get("ours", r, "time") > end - seconds; r--)
        continue
    return r
}

function mean_of(column, from, to,    r, sum) {
    for (r = from; r <= to; r++)
        sum += get("ours", r, column)
    return sum / (to - from + 1)
}

function per_cent(ours, known) {
    return 100 * (ours / known - 1)
}

# Adds a column, whose size must not be over the bound.
function check(name, value, bound) {
    note(name, value)
    if (!(value <= bound && value >= -bound))
        faults = faults " " name
}

function conclude() {
    check("lost", lost, 0)
    printf "%-9s%s verdict\n", "step", headings
    printf "%-9s%s %s\n", run, values, faults ? "FAILS:" faults : "passes"
    exit faults != ""
}
