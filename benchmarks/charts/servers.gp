# The charts of `./workshop bench servers`.
eval svg(900, 760)
set output "bench_servers.svg"
set multiplot layout 2,2
set boxwidth 0.7
set xtics scale 0 rotate by 40 right
set offsets 0.6, 0.6, 0, 0
set bmargin 6
unset key
set yrange [0:*]
set title "/ping: thousands of requests a second"
plot medians("ping/([a-z-]+)", "per_second") \
  using 0:($3 / 1000):(strcol(1) eq "nginx" ? 8 : 6):xtic(1) with boxes linecolor variable
set logscale y
set yrange [1:*]
set title "/news: requests a second"
plot medians("news/([a-z-]+)", "per_second") using 0:3:xtic(1) with boxes lt 6
set yrange [0.1:*]
set title "/news: latency at the 99th percentile, ms"
plot medians("news/([a-z-]+)", "p99_ms") using 0:3:xtic(1) with boxes lt 6

set logscale x
unset offsets
set xtics auto scale 1 norotate center
set yrange [1:*]
set xlabel "idle connections"
set title "Memory, MiB"
set key top left Left reverse samplen 2
names = "fork prefork threads reactor"
plot for [i=1:4] medians("idle/".word(names, i)."/([0-9]+)", "memory_mib") \
  using 1:3 with linespoints lt (i == 4 ? 6 : i) title word(names, i)
unset multiplot
