# Loaded before every plot.
set terminal pdfcairo size 14.5cm,7cm font "TeX Gyre Heros,12" noenhanced
blue = "#1f5f9e"; amber = "#96590a"; green = "#2c7340"; faint = "#5d646e"
set border 3 linecolor rgb faint
set tics nomirror out scale 0.5 textcolor rgb "#22252a"
set style fill solid noborder
set key reverse Left samplen 1.5

# One cell of a recorded table, by the names of its row and column.
cell(name, row, heading) = real(system(sprintf( \
    "LC_ALL=C awk -v cell='%s.%s' -f ../../book/weave/cells.awk %s.txt", row, heading, name)))

# Ours are blue, the CPU is amber, and a vendor's library is grey.
colour(row) = row eq "cpu" ? 0x96590a : row eq "cublas" || row eq "cub" ? 0x8b929c : 0x1f5f9e
