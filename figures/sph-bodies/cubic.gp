set terminal pdfcairo size 14.5cm,7cm
# The table of lift.csv, and two choices of the slopes at its rows.
array height[4] = [0, 10, 40, 40]
array slopes[8] = [0, 20, 15, 0, 0, 15, 0, 0]
row(t) = t >= 3 ? 3 : int(t) + 1
rise(t) = height[row(t) + 1] - height[row(t)]
s(t) = t + 1 - row(t)
straight(t) = height[row(t)] + s(t) * rise(t)
bend(t, k) = (1 - s(t)) * (slopes[k + row(t)] - rise(t)) - s(t) * (slopes[k + row(t) + 1] - rise(t))
cubic(t, k) = straight(t) + s(t) * (1 - s(t)) * bend(t, k)
speed(t, k) = (cubic(t + 1e-6, k) - cubic(t, k)) / 1e-6
set style line 1 linecolor rgb faint dashtype 2 linewidth 1.2
set style line 2 linecolor rgb amber linewidth 1.2
set style line 3 linecolor rgb blue linewidth 2
set samples 600
set xrange [0:3]
set xtics 1
set ytics 10
set xlabel "Time (s)"
set multiplot layout 1, 2 margins 0.09, 0.98, 0.19, 0.87 spacing 0.12
set key top left at graph 0.02, 1.14
set ylabel "Height (mm)"
set yrange [0:45]
plot straight(x) linestyle 1 title "straight lines", cubic(x, 0) linestyle 2 title "mean slopes", \
    cubic(x, 4) linestyle 3 title "monotone cubic", \
    height using ($1 - 1):2 with points pointtype 7 pointsize 0.5 linecolor rgb "#22252a" notitle
unset key
set ylabel "Speed (mm/s)"
set yrange [-8:45]
plot rise(x) linestyle 1, speed(x, 0) linestyle 2, speed(x, 4) linestyle 3
unset multiplot
