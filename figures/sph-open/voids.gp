set datafile separator ","
set xlabel "Time (s)"
set ylabel "Largest empty circle (radius, in spacings)"
set xrange [0:7]
set yrange [0.6:*]
set key top left horizontal
set offsets 0, 0, 0.1, 0
plot "cylinder-unshifted-voids.csv" with lines linewidth 1.5 linecolor rgb amber \
        title "no shifting", \
    "cylinder-shifted-voids.csv" with lines linewidth 1.5 linecolor rgb blue title "shifting", \
    1 dashtype 2 linecolor rgb faint title "one particle missing"
