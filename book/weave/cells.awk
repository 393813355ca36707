# Prints "ROW.COLUMN VALUE" for each cell of a record's tables, for the prose and
# the plots alike. With -v cell=ROW.COLUMN it prints that value alone.
# A table's heading is the first line that a command prints, or any that begins with "step".

NR == 1 { sub(/^\357\273\277/, "") }
{ sub(/\r$/, "") }
NF == 0 || $1 == "#" && !has_begun { next }
{ has_begun = 1 }
$1 == "$" { columns = 0; next }
$1 == "step" || !columns { columns = split($0, heading, " "); next }
{
    for (i = 2; i <= NF && i <= columns; i++)
        value[$1 "." heading[i]] = $i
}

END {
    if (cell == "")
        for (name in value)
            print name, value[name]
    else if (cell in value)
        print value[cell]
    else
        print FILENAME " has no number " cell > "/dev/stderr"
}
