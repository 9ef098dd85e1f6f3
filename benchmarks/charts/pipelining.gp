# The chart of `./workshop bench pipelining`.
eval svg(900, 400)
set output "bench_pipelining.svg"
set multiplot layout 1,2 title "Milliseconds for 1,000 rows"
set xtics font ",11"
set style data histograms
set style histogram clustered gap 1
set logscale y
set yrange [10:100000]
set xtics scale 0
set key top right samplen 1
do for [trip in "0 2"] {
  set title "a round trip of ".trip." ms"
  plot medians("direct/([a-z]+)/".trip, "real_time") using 3:xtic(1) lt 6 title "direct", \
       medians("pooled/([a-z]+)/".trip, "real_time") using 3 lt 2 title "through PgBouncer"
}
unset multiplot
