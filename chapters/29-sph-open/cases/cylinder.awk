# Compares the last 3 s of cylinder.ini with the benchmark. See DATA.md.
function coefficient(force) {
    return force / (1000 * 1^2 * 0.1 / 2) # rho U^2 D / 2
}

# The amplitude of the lift at one frequency, from a row onwards. Each particle
# that bumps the cylinder adds noise, so counting the peaks would not do.
function lift_at(frequency, from,    r, phase, value, mean, sines, cosines) {
    mean = mean_of("force_z", from, last)
    for (r = from; r <= last; r++) {
        phase = 2 * atan2(0, -1) * frequency * get("ours", r, "time")
        value = coefficient(get("ours", r, "force_z") - mean)
        sines += value * sin(phase)
        cosines += value * cos(phase)
    }
    return 2 * sqrt(sines^2 + cosines^2) / (last - from + 1)
}

# The strongest frequency from 1 to 6 Hz. It leaves its amplitude in `lift`.
function shedding_frequency(from,    frequency, amplitude, best) {
    for (frequency = 1; frequency <= 6; frequency += 0.005) {
        amplitude = lift_at(frequency, from)
        if (amplitude > lift) {
            lift = amplitude
            best = frequency
        }
    }
    return best
}

# The root mean square of the drag about its mean. The benchmark's is 0.02.
function drag_noise(from,    r, mean, sum) {
    mean = mean_of("force_x", from, last)
    for (r = from; r <= last; r++)
        sum += (get("ours", r, "force_x") - mean)^2
    return coefficient(sqrt(sum / (last - from + 1)))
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
    first = first_of_last(3)
    strouhal = shedding_frequency(first) * 0.1 / 1 # f D / U
    drag = coefficient(mean_of("force_x", first, last))
    known_drag = (known("least_drag") + known("most_drag")) / 2
    note("St", strouhal)
    check("St_off", per_cent(strouhal, known("strouhal")), 5)
    note("Cd", drag)
    check("Cd_off", per_cent(drag, known_drag), 10)
    note("noise", drag_noise(first))
    note("lift", lift)
    check("void", largest_void(), 1) # as where a particle is missing
    conclude()
}
