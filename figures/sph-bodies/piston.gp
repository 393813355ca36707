# The third gauge, which is near an antinode when the wall reflects.
set terminal pdfcairo size 14.5cm,10cm
set datafile separator ","
set multiplot layout 2, 1 margins 0.1, 0.98, 0.14, 0.93 spacing 0, 0.14
set xrange [0:16.8]
set yrange [-100:100]
set ytics 40
set ylabel "Elevation (mm)"
unset key
do for [side in "-1 1"] {
    level = side * cell("piston", "zone", "theory") / 2
    set arrow from graph 0, first level to graph 1, first level nohead dashtype 2 linecolor rgb faint
}
do for [r = 1:2] {
    set title (r == 1 ? "With the damping zone" : "With a bare wall") offset 0, -0.7
    set xlabel (r == 2 ? "Time (s)" : "")
    plot word("piston-zone.csv piston-wall.csv", r) using 1:(1000 * $4) with lines \
        linewidth 1.5 linecolor rgb blue
}
unset multiplot
