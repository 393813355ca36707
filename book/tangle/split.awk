# Splits notangle's tagged output (see tag.awk) into $OUT/code/PATH, the clean
# file, and $OUT/maps/PATH, whose nth line says where the nth line came from.
# Leaves `path`, `text`, `origin` and `written` for the stages after it.

BEGIN { out = ENVIRON["OUT"] }

/^\002/ {
    close(code_file)
    close(map_file)
    path = paths[++path_count] = substr($1, 2)
    root_at[path] = substr($0, length($1) + 2)
    code_file = out "/code/" path
    map_file = out "/maps/" path
    written = 0
    next
}

{
    split($0, halves, "\001")
    text = halves[1]
    origin = halves[2]
    sub(/ +$/, "", text)
    if (text == "" && !written)
        next
    written++
    print text > code_file
    print origin > map_file
}
