# Times the four impacts. In both series, an impact's time is that of the highest
# pressure in one period of the roll, and the two must agree within 0.05 s. The
# first period has no impact. Peaks vary from one experiment to the next, so they
# are only shown, in kilopascals, with each period's impulse in pascal seconds.
# So is `onset`, how late the pressure first passes 1 kPa: the highest reading
# can come well after the water arrives, when a pocket with no air in it closes.
function find_impact(table, time, pressure, from,    r, t, p) {
    for (r = 2; r <= rows[table]; r++) {
        t = get(table, r, time)
        if (t < from || t >= from + PERIOD)
            continue
        p = get(table, r, pressure)
        impulse[table] += (t - get(table, r - 1, time)) * \
            (p + get(table, r - 1, pressure)) / 2
        if (p > 1000 && !(table in onset))
            onset[table] = t
        if (p > peak[table]) {
            peak[table] = p
            when[table] = t
        }
    }
}

function compare(name, from,    late, passes) {
    split("", impulse)
    split("", peak)
    split("", when)
    split("", onset)
    find_impact("tank", "t_s", "p_pa", from)
    find_impact("ours", "time", "sensor", from)
    late = when["ours"] - when["tank"]
    passes = worse(0, late) <= 0.05 && lost == 0
    printf "%-6s %6.3f %6.3f %6.3f %6.3f %8.1f %5.1f %11.0f %7.0f %s\n", name,
        when["tank"], when["ours"], late, onset["ours"] - onset["tank"],
        peak["tank"] / 1000, peak["ours"] / 1000, impulse["tank"],
        impulse["ours"], passes ? "passes" : "FAILS"
    return passes
}

BEGIN {
    PERIOD = 1.63
    must_reach(5 * PERIOD)
    read_table("tank", laboratory("sloshing_spheric10_pressure.csv"))
    for (r = 1; r <= last; r++)
        printf "%.3f,%.0f\n", get("ours", r, "time"),
            get("ours", r, "sensor") > plot
    print "step      lab    sph   late  onset lab_peak  peak lab_impulse impulse verdict"
    split("first second third fourth", names, " ")
    for (i = 1; i <= 4; i++)
        failures += !compare(names[i], i * PERIOD)
    exit failures > 0
}
