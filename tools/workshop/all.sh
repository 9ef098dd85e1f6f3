# ./workshop test --all: runs the parts so that no core is ever idle, and says how long each took.

# apart COMMAND...: in a shell of its own, which stops at its first failure and then cleans up.
apart() (
  set -e
  clean_ups= # at_exit's list.
  "$@" 2>&1
)

# timed NAME COMMAND...: notes in build/times.txt how it went. A failure stops nothing else.
timed() {
  local TIMEFORMAT='%0R s; CPU %0U + %0S s' status verdict=passed
  printf '\n== %s\n' "$1"
  set +e # And no `if` or `||`, under which bash would ignore the inner set -e.
  { time apart "${@:2}"; } 2>"$build/$1.time"
  status=$?
  set -e
  [ "$status" -eq 0 ] || verdict=FAILED
  printf '== %-8s %s in %s\n' "$1" "$verdict" "$(<"$build/$1.time")" | tee -a "$build/times.txt"
}

# start_aside COMMAND...: in a process group of its own, so that all of it can be stopped.
start_aside() {
  set -m
  "$@" </dev/null >"$build/aside.log" 2>&1 &
  aside_job=$!
  set +m
  at_exit stop_aside
}

stop_aside() {
  signal_job TERM "-$aside_job"
}

finish_aside() {
  wait "$aside_job"
  cat "$build/aside.log"
}

# These never wait for anything, so they can have the time that the others' tests spend waiting.
run_parts_that_only_compute() {
  local part
  renice -n 19 -p "$BASHPID" >/dev/null
  for part in fuzz apple tidy; do timed "$part" "part_$part"; done
}

run_every_part() {
  local part
  install_for # Just what the build needs, so that it can begin while the rest is installed.
  start_aside timed build build_with strict all
  timed install install_for "${parts[@]}"
  timed style part_style
  finish_aside
  start_aside run_parts_that_only_compute
  for part in debian browser newest libcxx tsan; do timed "$part" "part_$part"; done
  finish_aside
  printf '\n%s\nIn all, %s s.\n' "$(<"$build/times.txt")" "$SECONDS"
}

# test_all [PART]
test_all() {
  ! is_in_conda || refuse "test --all runs on Debian's packages, and makes its own environment"
  export LDFLAGS=-fuse-ld=lld # There are hundreds of programs, and it is several times as quick.
  trap 'exit 130' INT # Or else Ctrl-C would end only one part.
  mkdir -p "$build"
  : >"$build/times.txt"
  if [ $# -eq 0 ]; then
    run_every_part
  else
    install_for "$1"
    timed "$1" "part_$1"
  fi
  ! grep -q FAILED "$build/times.txt"
}
