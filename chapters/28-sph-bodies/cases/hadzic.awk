# Compares each series with ours at the same times, with no shift. Heave and
# roll must correlate at over 0.9. A correlation is blind to size, so the ranges
# from lowest to highest are given too, and the RMS of the difference.

# Fills when[], theirs[] and ours[] with one quantity's samples. Returns how many.
function pair_up(quantity, column, scale,    r, n) {
    for (r = 1; r <= rows["measured"]; r++)
        if (cell["measured", r, "quantity"] == quantity &&
            get("measured", r, "t_s") <= until) {
            when[++n] = get("measured", r, "t_s")
            theirs[n] = scale * get("measured", r, "value")
            ours[n] = scale * at_time(column, when[n])
        }
    if (n < 2)
        refuse("the measurements lack " quantity)
    return n
}

# The mean of a times b. The samples are uneven, so this is the trapezium rule.
function mean_product(a, b, n,    i, sum) {
    for (i = 1; i < n; i++)
        sum += (when[i + 1] - when[i]) * (a[i] * b[i] + a[i + 1] * b[i + 1]) / 2
    return sum / (when[n] - when[1])
}

function covariance(a, b, n,    i, one) {
    for (i = 1; i <= n; i++)
        one[i] = 1
    return mean_product(a, b, n) - mean_product(a, one, n) * mean_product(b, one, n)
}

function range_of(a, n,    i, least, most) {
    least = most = a[1]
    for (i = 2; i <= n; i++) {
        least = a[i] < least ? a[i] : least
        most = a[i] > most ? a[i] : most
    }
    return most - least
}

function compare(name, quantity, column, unit, is_judged,    n, i, miss, both, correlation) {
    n = pair_up(quantity, column, unit == "mm" ? 1000 : 1)
    for (i = 1; i <= n; i++)
        miss[i] = ours[i] - theirs[i]
    both = sqrt(covariance(ours, ours, n) * covariance(theirs, theirs, n))
    correlation = both > 0 ? covariance(ours, theirs, n) / both : 0
    passes = correlation > 0.9 && lost == 0
    failures += is_judged && !passes
    printf "%-7s %11.3f %7.1f %8.1f %7.1f %4s %s\n", name, correlation, range_of(ours, n),
        range_of(theirs, n), sqrt(mean_product(miss, miss, n)), unit,
        !is_judged ? "-" : passes ? "passes" : "FAILS"
}

BEGIN {
    until = 8.5
    read_table("measured", laboratory("floating_hadzic_response.csv"))
    for (r = 1; r <= last; r++)
        printf "%.3f,%.5f,%.2f,%.5f,%.5f,%.5f\n", get("ours", r, "time"),
            get("ours", r, "box_z"), get("ours", r, "box_angle"), get("ours", r, "box_x"),
            get("ours", r, "before"), get("ours", r, "behind") > plot

    print "step    correlation   range measured     rms unit verdict"
    compare("heave", "heave_m", "box_z", "mm", 1)
    compare("roll", "roll_deg", "box_angle", "deg", 1)
    compare("surge", "surge_m", "box_x", "mm", 0)
    compare("before", "eta1_m", "before", "mm", 0)
    compare("behind", "eta2_m", "behind", "mm", 0)
    if (lost > 0)
        print lost " particles were lost"
    exit failures > 0
}
