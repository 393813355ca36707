# Compares the last 4 s of channel.ini or pressures.ini with Poiseuille's flow.
# Every figure is an error in per cent.
function parabola(z) {
    return 4 * z * (1 - z)
}

function rate_of(column, from,    volume) {
    volume = get("ours", last, column) - get("ours", from, column)
    return volume / (end - get("ours", from, "time"))
}

BEGIN {
    must_reach(8)
    first = first_of_last(4)
    for (k = 0; k <= 16; k++) {
        z = 0.1 + k / 20
        column = "across_" k "_u"
        for (r = first; r <= last; r++) # the worst at any place and time
            worst = worse(worst, get("ours", r, column) - parabola(z))
        print z, get("ours", last, column), parabola(z) > plot
    }
    for (r = 1; r <= last; r++)
        print get("ours", r, "time"), get("ours", r, "in_inflow"),
            -get("ours", r, "out_inflow"), get("ours", r, "along_0"),
            get("ours", r, "along_1") > (folder "-history.csv")
    enters = rate_of("in_inflow", first)
    drop = mean_of("along_0", first, last) - mean_of("along_1", first, last)
    check("profile", 100 * worst, 3)
    check("balance", per_cent(-rate_of("out_inflow", first), enters), 1)
    check("flux", per_cent(enters, 2 / 3), 3)
    check("drop", per_cent(drop, 400), 5) # 8 rho nu U / width^2, over 1 m
    conclude()
}
