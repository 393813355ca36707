set datafile separator ","
# A column of the benchmark's row for Re = 100.
known(n) = real(system(sprintf("awk -F , '$1 == 100 { print $%d }' cylinder_featflow.csv", n)))
set xlabel "Time (s)"
set ylabel "Force / (ρU²D / 2)"
set xrange [0:7]
set yrange [-1.5:4.5]
set key at 6.6, 2.1 right center horizontal width -2
plot "cylinder-fine.csv" using 1:2 with lines linewidth 1.2 linecolor rgb blue title "drag", \
    "" using 1:3 with lines linewidth 1.2 linecolor rgb amber title "lift", \
    (known(3) + known(4)) / 2 dashtype 2 linecolor rgb "#22252a" \
        title "benchmark", \
    for [n = 5:6] known(n) dashtype 2 linecolor rgb "#22252a" notitle
