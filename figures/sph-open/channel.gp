set datafile separator ","
set multiplot layout 1, 2
set xlabel "Speed (m/s)"
set ylabel "z (m)"
set xrange [0:1.15]
set yrange [0:1]
set key at 0.05, 0.5 left center
plot "< seq 0 50" using (4 * $1 / 50 * (1 - $1 / 50)):($1 / 50) \
        with lines linecolor rgb faint title "Poiseuille", \
    "channel-pumped.csv" using 2:1 with points pointtype 7 pointsize 0.35 \
        linecolor rgb blue title "given velocity", \
    "channel-pressures.csv" using 2:1 with points pointtype 6 pointsize 0.55 \
        linecolor rgb amber title "given pressures"

set xlabel "Time (s)"
set ylabel "Volume so far (m³ for each metre)"
set xrange [0:8]
set yrange [0:5]
set key at 0.3, 4.8 left top
plot "channel-pumped-history.csv" using 1:2 with lines linewidth 1.5 \
        linecolor rgb blue title "entered", \
    "" using 1:3 every 4 with points pointtype 6 pointsize 0.55 \
        linecolor rgb amber title "left"
unset multiplot
