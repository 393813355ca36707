#!/bin/sh
# Usage: sh flume.sh [options for sph]
# Times about a thousand steps of the flume, and of the dam break, which has only
# fixed walls. `ns` is for each particle and force pass, and may be 1.3 times the
# dam break's. `fluid_ns` shares the same time among the fluid particles alone.
set -eu
row() {
    name=$1 passes=$2
    shift 2
    set -- "$@" --quiet --out flume-timing
    { ../sph-solver/sph "$@" --check && ../sph-solver/sph "$@" --overwrite; } \
        >flume.log 2>&1 || { cat flume.log >&2 && exit 2; }
    awk -v name="$name" -v passes="$passes" '
        / fluid and / { fluid = $1; walls = $4 }
        /^Reached/ { sub(/ ms a step.*/, ""); print name, passes, fluid, walls, $NF }
    ' flume.log
}

{
    row dam 1 ../sph-walls/benchmark.ini --set time.end=0.045 "$@"
    row verlet 1 flume.ini --set time.end=0.3 "$@"
    row two_stage 2 flume.ini --set time.end=0.3 \
        --set method.integrator=predictor-corrector "$@"
} >flume.times
awk '
    BEGIN { print "step       fluid  walls     ms    ns ratio fluid_ns fluid_ratio verdict" }
    {
        ns = 1e6 * $5 / $2 / ($3 + $4)
        fluid_ns = 1e6 * $5 / $2 / $3
        if (NR == 1) { dam = ns; fluid_dam = fluid_ns }
        passes = ns <= 1.3 * dam
        failures += !passes
        printf "%-9s %6d %6d %6.3f %5.3f %5.2f %8.3f %11.2f %s\n", $1, $3, $4, $5,
            ns, ns / dam, fluid_ns, fluid_ns / fluid_dam, passes ? "passes" : "FAILS"
    }
    END { exit failures > 0 }' flume.times
