# The benchmarks, and their charts.

# bench_mine [OPTION...]: bench_yours is given three programs, with a dash for each that cannot run.
bench_mine() {
  local loop=- runtime=- both=-
  need_part benchmarks
  build bench_yours
  if mine_passes loop.8; then
    build_on_mine loop bench_loop
    loop=$bin/bench_loop_mine
  fi
  if mine_passes runtime.6; then
    build_on_mine runtime bench_runtime alone
    runtime=$bin/bench_runtime_mine
    if [ "$loop" != - ] && mine_passes loop; then
      build_on_mine runtime bench_both
      both=$bin/bench_both_mine
    fi
  fi
  [ "$loop$runtime" != -- ] ||
    refuse "there is nothing of yours to measure until ./workshop check loop.8 or runtime.6 passes"
  exec "$bin/bench_yours" "$loop" "$runtime" "$both" "$@"
}

command_bench() {
  local suite=steps
  if [ "${1:-}" = --mine ]; then bench_mine "${@:2}"; fi
  case ${1:--} in -*) ;; *) suite=$1 && shift ;; esac
  [ -e "$root/benchmarks/$suite.cpp" ] ||
    refuse "the benchmarks are: $(basename -s .cpp "$root"/benchmarks/*.cpp | xargs)"
  case $suite in
    peers) need_packages peers completions ;;
    styles) need_packages fibers ;;
    servers) need_packages nginx wrk ;;
    redis) need_packages redis ;;
  esac
  need_part benchmarks
  need_part "$suite"
  build "bench_$suite"
  services_for "$suite"
  "$bin/bench_$suite" "$@"
}

# The scripts in benchmarks/charts/ find the medians in the environment.
command_charts() {
  [ $# -gt 0 ] || refuse "name the files that ./workshop bench --json wrote"
  need_packages charts
  local file suite medians
  for file in "$@"; do
    suite=$(jq -er '.context.executable | sub(".*bench_"; "")' <"$file") ||
      refuse "$file is not a benchmark's JSON"
    [ -e "$root/benchmarks/charts/$suite.gp" ] || refuse "bench $suite has no charts"
    medians=$(jq -c '[.benchmarks[] | select(.aggregate_name == "median")]' <"$file")
    [ "$medians" != '[]' ] || refuse "$file has no medians; they take two rounds or more"
    (cd "$root/docs/figures" && MEDIANS=$medians GNUPLOT_LIB=$root/benchmarks/charts \
      gnuplot style.gp "$suite.gp")
    echo "Redrew docs/figures/bench_$suite*.svg." >&2
  done
}
