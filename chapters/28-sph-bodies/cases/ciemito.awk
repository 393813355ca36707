# Compares each gauge with the flume's, over the whole 10 s. The RMS elevations
# are in millimetres, and must agree within 15%. They say nothing of phase, so
# the correlation is given too.
function compare(gauge,    r, a, b, ours, theirs, both, error) {
    for (r = 1; r <= count; r++) {
        a = at_time(gauge, get("flume", r, "t_s"))
        b = get("flume", r, gauge)
        ours += a * a
        theirs += b * b
        both += a * b
    }
    error = 100 * (sqrt(ours / theirs) - 1)
    passes = worse(0, error) <= 15 && lost == 0
    printf "%-6s %8.1f %5.1f %5.1f %11.3f %s\n", substr(gauge, 1, 4),
        1000 * sqrt(theirs / count), 1000 * sqrt(ours / count), error,
        both / sqrt(ours * theirs), passes ? "passes" : "FAILS"
    return passes
}

BEGIN {
    must_reach(10)
    count = read_table("flume", laboratory("flume_ciemito.csv"))
    for (r = 1; r <= last; r++)
        printf "%.3f,%.5f,%.5f,%.5f\n", get("ours", r, "time"),
            get("ours", r, "eta1_m"), get("ours", r, "eta2_m"),
            get("ours", r, "eta3_m") > plot
    print "step   measured   sph error correlation verdict"
    for (g = 1; g <= 3; g++)
        failures += !compare("eta" g "_m")
    exit failures > 0
}
