# Needs LABORATORY, for SPHERIC test 10's measurements, sloshing_spheric10_pressure.csv. See data/DATA.md in the chapter.
set terminal pdfcairo size 14.5cm,11cm
set datafile separator ","
set multiplot layout 2, 2 margins 0.08, 0.98, 0.13, 0.93 spacing 0.08, 0.16
set yrange [-0.5:8]
set xtics 0.2
set ytics 2
do for [i = 1:4] {
    if (i == 1) { set key top right } else { unset key }
    set title word("First Second Third Fourth", i) . " impact" offset 0, -0.7
    set xrange [0.57 + 1.63 * i:1.37 + 1.63 * i]
    set xlabel (i > 2 ? "Time (s)" : " ")
    set ylabel (i % 2 ? "Pressure (kPa)" : " ")
    plot "sloshing_spheric10_pressure.csv" skip 1 using 1:($2 / 1000) with lines linewidth 1.5 \
            linecolor rgb "#22252a" title "measured", \
        "sloshing-full.csv" using 1:($2 / 1000) with lines linewidth 1.3 linecolor rgb blue title "sph"
}
unset multiplot
