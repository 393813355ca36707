# Measures the waves of piston.ini over the last four periods of a run, and
# separates the incident wave from the reflected one by least squares, as
# Mansard and Funke do. Heights are in millimetres.

# Fills key["waves.period"] and so on, from a case file or from --set options.
function read_keys(file,    line, section, halves) {
    while ((getline line < file) > 0) {
        sub(/#.*/, "", line)
        if (match(line, /[a-z]+\]/))
            section = substr(line, RSTART, RLENGTH - 1) "."
        else if (split(line, halves, / *= */) == 2)
            key[section halves[1]] = halves[2]
    }
}

function tanh_of(x) {
    return 1 - 2 / (exp(2 * x) + 1)
}

# Solves omega^2 = g k tanh(k depth), by bisection.
function wavenumber(depth,    low, high, k) {
    for (high = 1000; high - low > 1e-9;)
        if (9.81 * (k = (low + high) / 2) * tanh_of(k * depth) > omega^2)
            high = k
        else
            low = k
    return k
}

function sample_time(i) {
    return end - period * i / SAMPLES
}

# The mean distance from crest to trough.
function height_at(gauge,    p, i, eta, crest, trough, sum) {
    for (p = 0; p < PERIODS; p++) {
        crest = trough = 0
        for (i = 0; i < SAMPLES; i++) {
            eta = at_time(gauge, sample_time(p * SAMPLES + i))
            crest = eta > crest ? eta : crest
            trough = eta < trough ? eta : trough
        }
        sum += crest - trough
    }
    return 1000 * sum / PERIODS
}

# Adds a gauge's Fourier coefficient to the sums, shifted back to x = 0 as if it
# were all a wave that runs in the direction `way`, 1 or -1.
function add_gauge(gauge, way,    n, i, t, eta, phase) {
    n = PERIODS * SAMPLES
    for (i = 0; i < n; i++) {
        eta = 2 * at_time(gauge, t = sample_time(i)) / n
        phase = way * k * key[gauge ".at"] - omega * t
        re[way] += eta * cos(phase)
        im[way] += eta * sin(phase)
    }
}

# The height of the wave that runs that way. Its sum holds some of the other
# wave too, in proportion to `overlap`, and this takes that out.
function separated(way,    x, y) {
    x = count * re[way] - overlap_re * re[-way] + way * overlap_im * im[-way]
    y = count * im[way] - overlap_re * im[-way] - way * overlap_im * re[-way]
    return 2000 * sqrt(x^2 + y^2) / (count^2 - overlap_re^2 - overlap_im^2)
}

BEGIN {
    PERIODS = 4
    SAMPLES = 60
    read_keys("piston.ini")
    read_keys(folder "/options")
    period = key["waves.period"]
    omega = 2 * atan2(0, -1) / period
    split(key["water.high"], corner, " ")
    k = wavenumber(corner[2])
    count = split("first second third", gauges, " ")
    for (g = 1; g <= count; g++) {
        add_gauge(gauges[g], 1)
        add_gauge(gauges[g], -1)
        overlap_re += cos(2 * k * key[gauges[g] ".at"])
        overlap_im += sin(2 * k * key[gauges[g] ".at"])
    }
    for (r = 1; r <= last; r++)
        printf "%.3f,%.5f,%.5f,%.5f\n", get("ours", r, "time"),
            get("ours", r, "first"), get("ours", r, "second"),
            get("ours", r, "third") > plot

    theory = 1000 * key["waves.height"]
    height = height_at("first")
    incident = separated(1)
    error = 100 * worse(worse(0, height / theory - 1), incident / theory - 1)
    reflected = 100 * separated(-1) / incident
    passes = error <= 5 && reflected < 5 && lost == 0
    print "step    theory height incident error reflected lost verdict"
    printf "%-7s %6.1f %6.1f %8.1f %5.1f %9.1f %4d %s\n", run, theory, height,
        incident, error, reflected, lost, passes ? "passes" : "FAILS"
    exit !passes
}
