# shellcheck shell=bash disable=SC2154
# The commands that run a step, or show it.

# step_name N: "step03_loop" for 3.
step_name() {
  case ${1:-} in
    [1-6]) basename "$root/step0$1"_* ;;
    6[a-g]) echo "step06_reactor/stages/$(basename "$root/step06_reactor/stages/${1#6}"_*)" ;;
    6h) echo step06_reactor ;;
    *) refuse "name a step from 1 to 6, or a stage from 6a to 6h, as in: ./workshop $command 3" ;;
  esac
}

# lesson_folder N|LAB: "step03_loop" for 3, or "labs/fibers" for fibers.
lesson_folder() {
  if [ -n "${1:-}" ] && [ -e "$root/labs/$1/CMakeLists.txt" ]; then
    echo "labs/$1"
  else
    step_name "${1:-}"
  fi
}

# program_of FOLDER
program_of() {
  case $1 in
    */stages/*) echo "step06${1##*/}" ;;
    labs/styles) echo lab_threads ;;
    labs/servers) echo lab_server ;;
    labs/process_pool) echo lab_pool ;;
    labs/keep_alive) echo lab_keeper ;;
    labs/job_queue) echo lab_jobs ;;
    *) echo "${1/labs\//lab_}" ;;
  esac
}

# enter_race EXERCISE STAGE: the race runs the programs that it finds, so an old one has to go.
enter_race() {
  if mine_passes "$1.$2"; then build_on_mine "$1" "$1"; else rm -f "$bin/$1_mine"; fi
}

command_race() {
  case " $* " in
    *" --mine "*)
      enter_race loop 8
      enter_race runtime 9
      ;;
  esac
  build steps unblock
  exec "$bin/unblock" race "$@"
}

# run_chat [--mine] [PORT]
run_chat() {
  if [ "${1:-}" = --mine ]; then
    build_on_mine chat chat
    exec "$bin/chat_mine" "${@:2}"
  fi
  [ -d "$root/step06_reactor/exercises/chat/spoilers" ] ||
    refuse "this copy of the course has no chat server of ours; --mine runs yours"
  build chat_solution
  exec "$bin/chat_solution" "$@"
}

command_run() {
  local lesson program
  if [ "${1:-}" = loop ]; then
    [ "${2:-}" = --mine ] || refuse "to run your own loop: ./workshop run loop --mine"
    build_on_mine loop loop
    exec "$bin/loop_mine" "${@:3}"
  fi
  if [ "${1:-}" = chat ]; then run_chat "${@:2}"; fi
  case ${1:-} in runtime*) run_runtime "$@" ;; esac
  lesson=$(lesson_folder "${1:-}")
  program=$(program_of "$lesson")
  need_part "$1"
  shift
  if [ "${1:-}" = --mine ] && [ -d "$root/$lesson/exercises" ]; then
    build_on_mine "${lesson:5:1}.1" "$program"
    exec "$bin/${program}_mine" "${@:2}"
  fi
  build "$program"
  exec "$bin/$program" "$@"
}

# programs_in STEP FOLDER [NAME]: the names of a step's demos or pitfalls, or just that one.
programs_in() {
  local file names=()
  for file in "$root/$1/$2"/*.cpp; do
    if [ -e "$file" ]; then names+=("$(basename "$file" .cpp)"); fi
  done
  [ ${#names[@]} -gt 0 ] || refuse "$1 has no $2"
  [ -z "${3:-}" ] || [ -e "$root/$1/$2/$3.cpp" ] || refuse "$1 has these $2: ${names[*]}"
  echo "${3:-${names[*]}}"
}

command_demo() {
  local step names name
  step=$(lesson_folder "${1:-}")
  need_part "$1"
  names=$(programs_in "$step" demos "${2:-}")
  services_for "$1"
  for name in $names; do
    [ "$name" != proxy ] || need_packages nginx
    build unblock "demo_$name"
    [ "$names" = "$name" ] || echo "== $step/demos/$name.cpp"
    case $step in
      step*) "$bin/unblock" newsroom -- "$bin/demo_$name" "{port}" ;;
      *) "$bin/demo_$name" ;;
    esac
  done
}

# A pitfall may well crash, and that is no failure of this command's.
command_pitfall() {
  local step names name
  step=$(lesson_folder "${1:-}")
  need_part "$1"
  names=$(programs_in "$step" pitfalls "${2:-}")
  services_for "$1"
  for name in $names; do
    build "pitfall_$name"
    [ "$names" = "$name" ] || echo "== $step/pitfalls/$name.cpp"
    "$bin/pitfall_$name" || echo "(It ended with status $?.)"
  done
}

command_proxy() {
  need_packages nginx
  build demo_proxy
  exec "$bin/demo_proxy" --stay "$@"
}
