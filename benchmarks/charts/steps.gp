# The charts of `./workshop bench steps`.
names = "blocking nonblocking loop callbacks errors reactor"
label(step) = sprintf("%d %s", step, word(names, step))
series(work, step, figure) = medians(sprintf("%s/step0%d_[a-z]+/([0-9]+)", work, step), figure)

eval svg(900, 400)
set output "bench_steps_agencies.svg"
set multiplot layout 1,2
set logscale xy
set xlabel "agencies, of 15 ms each"
set key top left Left reverse samplen 2
set title "Wall time, ms"
plot for [s=1:6] series("agencies", s, "real_time") using 1:3 with linespoints lt s title label(s)
unset key
set title "CPU time, ms"
plot for [s=1:6] series("agencies", s, "cpu_ms") using 1:3 with linespoints lt s
unset multiplot

eval svg(900, 400)
set output "bench_steps_cases.svg"
unset logscale
set style data histograms
set style histogram clustered gap 1
set yrange [0:*]
set xtics scale 0
set multiplot layout 1,3 title "Wall time in ms, with eight agencies"
unset title
set key top left Left reverse samplen 1
set xlabel "each agency's delay, ms"
plot [][0:700] for [s=1:6] series("delay_ms", s, "real_time") using 3:xtic(1) lt s title label(s)
unset key
set xlabel "each feed's size, KB"
plot for [s=1:6] series("feed_kb", s, "real_time") using 3:xtic(1) lt s
set xlabel "each insert's delay, ms"
plot for [s=1:6] series("insert_ms", s, "real_time") using 3:xtic(1) lt s
unset multiplot
