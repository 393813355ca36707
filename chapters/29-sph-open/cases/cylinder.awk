# Compares the last 2 s of cylinder.ini with the benchmark. See DATA.md.
function coefficient(force) {
    return force / (1000 * 1^2 * 0.1 / 2) # rho U^2 D / 2
}

# Finds when the lift rises through 0, having been well below it. Sets the rows
# and times of the first and last such crossings, and returns their number.
function find_crossings(from,    r, lift, before, is_low, count, t, t0) {
    for (r = from; r <= last; r++) {
        lift = coefficient(get("ours", r, "force_z"))
        if (is_low && lift >= 0) {
            t0 = get("ours", r - 1, "time")
            t = get("ours", r, "time")
            time_to = t0 + (t - t0) * before / (before - lift)
            row_to = r
            if (count++ == 0) {
                time_from = time_to
                row_from = r
            }
            is_low = 0
        }
        is_low = is_low || lift < -0.3
        before = lift
    }
    return count
}

# The amplitude of a sine wave with the lift's mean square.
function lift_amplitude(from, to,    r, mean, sum) {
    mean = mean_of("force_z", from, to)
    for (r = from; r <= to; r++)
        sum += (get("ours", r, "force_z") - mean)^2
    return coefficient(sqrt(2 * sum / (to - from + 1)))
}

# The radius of the largest empty circle at any time, in spacings.
function largest_void(    count, r, most) {
    count = read_table("voids", folder "/voids.csv")
    for (r = 1; r <= count; r++) {
        most = worse(most, get("voids", r, "radius"))
        print get("voids", r, "time"),
            get("voids", r, "radius") > (folder "-voids.csv")
    }
    return most
}

function known(name) {
    return get("known", 1, name)
}

BEGIN {
    read_table("known", "cylinder_featflow.csv")
    for (r = 1; r <= last; r++)
        print get("ours", r, "time"), coefficient(get("ours", r, "force_x")),
            coefficient(get("ours", r, "force_z")) > plot
    periods = find_crossings(first_of_last(2)) - 1
    if (periods < 3)
        refuse("the cylinder is not shedding vortices in the last 2 s")
    strouhal = periods / (time_to - time_from) * 0.1 / 1 # f D / U
    drag = coefficient(mean_of("force_x", row_from, row_to - 1))
    known_drag = (known("least_drag") + known("most_drag")) / 2
    note("St", strouhal)
    check("St_off", per_cent(strouhal, known("strouhal")), 5)
    note("drag", drag)
    check("drag_off", per_cent(drag, known_drag), 10)
    note("lift", lift_amplitude(row_from, row_to - 1))
    check("void", largest_void(), 1.25)
    conclude()
}
