set datafile separator ","
# The benchmark's row for Re = 100 comes first.
stats "cylinder_featflow.csv" skip 1 every ::0::0 using (($3 + $4) / 2) name "drag" nooutput
stats "cylinder_featflow.csv" skip 1 every ::0::0 using 5 name "least" nooutput
stats "cylinder_featflow.csv" skip 1 every ::0::0 using 6 name "most" nooutput
set xlabel "Time (s)"
set ylabel "Force / (ρU²D / 2)"
set xrange [0:7]
set yrange [-1.5:4.5]
set key at 6.6, 2.1 right center horizontal width -2
plot "cylinder-shifted.csv" using 1:2 with lines linewidth 1.2 linecolor rgb blue title "drag", \
    "" using 1:3 with lines linewidth 1.2 linecolor rgb amber title "lift", \
    drag_mean dashtype 2 linecolor rgb "#22252a" \
        title "benchmark", \
    least_mean dashtype 2 linecolor rgb "#22252a" notitle, \
    most_mean dashtype 2 linecolor rgb "#22252a" notitle
