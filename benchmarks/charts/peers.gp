# The chart of `./workshop bench peers`: a panel for each job, with the reactor's bar in blue.
eval svg(900, 1000)
set output "bench_peers.svg"
set multiplot layout 5,2 title "Time in ms; shorter is better"
set boxwidth 0.7
set yrange [0:*]
set xtics scale 0
set offsets 0.6, 0.6, 0, 0
set ytics font ",11"
unset key
array works = ["chain", "chain", "rearm", "defer", "echo", "echo", "timers_fire", "timers_tied", "timers_cancel", "fanout"]
array sizes = ["/100/1", "/9000/100", "/1000/100", "", "/1", "/1000", "", "", "", "/5000"]
do for [i=1:|works|] {
  set title works[i].sizes[i] offset 0,-0.7
  plot medians(works[i]."/(reactor|asio|lib[a-z]+)".sizes[i], "real_time") \
    using 0:3:(strcol(1) eq "reactor" ? 6 : 8):xtic(1) with boxes linecolor variable
}
unset multiplot
