set terminal pdfcairo size 14.5cm,7.5cm
set datafile separator ","
set xlabel "Time (s)"
set ylabel "Draught (mm)"
set xrange [0:8]
set yrange [125:-20]
set ytics 0, 20
set rmargin 13
set key top right horizontal at graph 1, 1.06
densities = "100 300 700 850"
do for [d in densities] {
    set arrow from 0, d / 10.0 to 8, d / 10.0 nohead dashtype 2 linecolor rgb faint
    set label d . " kg/m³" at 8.1, d / 10.0
}
plot for [d in densities] "box-" . d . ".csv" using 1:2 with lines linewidth 1.5 \
        linecolor rgb blue title (d eq "100" ? "sph" : ""), \
    NaN with lines dashtype 2 linecolor rgb faint title "Archimedes"
