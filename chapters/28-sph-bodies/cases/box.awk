# The draught in millimetres: how far the bottom of the box is under the level
# that the gauge reads. It is averaged over the last second, in which `swing` is
# the furthest that it strays from that mean. Both must be within 2% of theory,
# or a quarter of a spacing.
function draught_in(row) {
    return 1000 * (get("ours", row, "level") - keel - get("ours", row, "box_z"))
}

BEGIN {
    keel = 0.15 # at the start
    height = 100
    for (r = 1; r <= last; r++)
        printf "%.3f,%.2f\n", get("ours", r, "time"), draught_in(r) > plot

    must_reach(2)
    for (first = last; get("ours", first - 1, "time") >= end - 1; first--)
        continue
    for (r = first; r <= last; r++)
        draught += draught_in(r) / (last - first + 1)
    for (r = first; r <= last; r++)
        swing = worse(swing, draught_in(r) - draught)

    theory = height * density / 1000
    bound = worse(0.02 * theory, 1000 * spacing / 4)
    passes = worse(swing, draught - theory) <= bound && lost == 0
    printf "%-8s %7.2f %7.2f %7.2f %7.2f %7.2f %7d %s\n", "rho" density, draught,
        theory, draught - theory, bound, swing, lost, passes ? "passes" : "FAILS"
    exit !passes
}
