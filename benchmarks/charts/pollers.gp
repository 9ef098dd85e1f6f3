# The chart of `./workshop bench pollers`.
eval svg(760, 400)
set output "bench_pollers.svg"
set logscale xy
set xlabel "connections, of which one is active"
set title "Microseconds for one event"
set key top left Left reverse samplen 2
names = "select poll epoll"
colours = "1 2 6"
plot for [i=1:3] medians("idle/".word(names, i)."/([0-9]+)", "real_time") \
  using 1:($3 / 10) with linespoints lt int(word(colours, i)) title word(names, i)
