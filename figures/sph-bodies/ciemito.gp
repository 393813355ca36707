# Needs LABORATORY, for the CIEMito flume's measurements, flume_ciemito.csv. See data/DATA.md in the chapter.
set terminal pdfcairo size 14.5cm,13cm
set datafile separator ","
set multiplot layout 3, 1 margins 0.1, 0.98, 0.11, 0.94 spacing 0, 0.11
set xrange [0:10]
set yrange [-60:60]
set ytics 40
do for [g = 1:3] {
    if (g == 3) { set key top left } else { unset key }
    set title "x = " . word("1.38 2.83 4.12", g) . " m" offset 0, -0.7
    set xlabel (g == 3 ? "Time (s)" : "")
    set ylabel (g == 2 ? "Elevation (mm)" : " ")
    plot "ciemito-full.csv" using 1:(1000 * column(g + 1)) with lines linewidth 1.5 \
            linecolor rgb blue title "sph", \
        "flume_ciemito.csv" skip 1 using 1:(1000 * column(g + 2)) with points pointtype 7 \
            pointsize 0.2 linecolor rgb "#22252a" title "measured"
}
unset multiplot
