# Needs LABORATORY, for Hadžić's measurements, floating_hadzic_response.csv. See data/DATA.md in the chapter.
set terminal pdfcairo size 14.5cm,13cm
set datafile separator ","
set multiplot layout 3, 1 margins 0.12, 0.98, 0.1, 0.98 spacing 0, 0.06
set xrange [6:8.5]
set xzeroaxis linetype 1 linecolor rgb "#b4b9c0"
do for [k = 1:3] {
    if (k == 1) { set key top left } else { unset key }
    set xlabel (k == 3 ? "Time (s)" : "")
    set ylabel word("'Heave (mm)' 'Roll (degrees)' 'Surge (mm)'", k)
    step = k == 3 ? 40 : k == 2 ? 10 : 20
    set ytics step
    quantity = word("heave_m roll_deg surge_m", k)
    scale = k == 2 ? 1 : 1000
    plot "hadzic-full.csv" using 1:(scale * column(k + 1)) with lines linewidth 1.5 \
            linecolor rgb blue title "sph", \
        "floating_hadzic_response.csv" skip 1 using 2:(strcol(1) eq quantity ? scale * $3 : NaN) \
            with points pointtype 7 pointsize 0.25 linecolor rgb "#22252a" title "measured"
}
unset multiplot
