# The commands that run a step, or show it.

# short_name WORD: a step, a stage or a lab may also be named by its folder, as the Tab key writes it.
short_name() {
  sed -E 's|^\./||; s|/$||; s|^labs/||
    s|^step06_reactor/stages/([a-g])_[a-z]+$|6\1|
    s|^step0?([1-6][a-h]?)(_[a-z]+)?$|\1|' <<<"${1:-}"
}

# step_name N: "step03_loop" for 3.
step_name() {
  case $1 in
    [1-6]) basename "$root/step0$1"_* ;;
    6[a-g]) echo "step06_reactor/stages/$(basename "$root/step06_reactor/stages/${1#6}"_*)" ;;
    6h) echo step06_reactor ;;
    *) refuse "name a step from 1 to 6, or a stage from 6a to 6h; see ./workshop $command --help" ;;
  esac
}

# lesson_folder N|LAB: "step03_loop" for 3, or "labs/fibers" for fibers.
lesson_folder() {
  if [[ $1 == [a-z]* ]] && [ -e "$root/labs/$1/CMakeLists.txt" ]; then
    echo "labs/$1"
  else
    step_name "$1"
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

# choose_program NAME: sets $program, and $exercise if it can be built on an answer.
choose_program() {
  local lesson
  exercise=
  case $1 in
    loop | chat | runtime) exercise=$1 program=$1 ;;
    runtime.9) exercise=runtime program=runtime ;;
    runtime.[1-8] | runtime.5a | runtime.10) exercise=runtime program=runtime_${1#*.} ;;
    runtime.*) refuse "name a stage, as in: ./workshop run runtime.3 --mine" ;;
    *)
      lesson=$(lesson_folder "$1") || exit
      [[ $lesson != labs/* ]] || [ -e "$root/$lesson/main.cpp" ] || refuse "$lesson has no program to run"
      program=$(program_of "$lesson")
      case $1 in [1-6] | 6h) exercise=${1%h}.1 ;; esac
      ;;
  esac
}

# It has none of our answers, but the reactor and the library can stand in for two of them.
choose_in_a_handout() {
  case $program in
    loop_solution) program=step06_reactor ;;
    runtime_solution) program=lab_cancellation ;;
    chat_solution | runtime_8_solution) refuse "this copy of the course has no chat server of ours; --mine runs yours" ;;
  esac
}

command_run() {
  local is_mine='' words=() name exercise program
  while [ $# -gt 0 ] && [ "$1" != -- ]; do
    if [ "$1" = --mine ]; then is_mine=1; else words+=("$1"); fi
    shift
  done
  set -- ${words[@]+"${words[@]}"} "$@"
  name=$(short_name "${1:-}")
  choose_program "$name"
  if [ -n "$is_mine" ]; then
    [ -n "$exercise" ] || refuse "--mine is for steps 1 to 6, loop, chat and runtime"
    build_on_mine "$exercise" "$program"
    exec "$bin/${program}_mine" "${@:2}"
  fi
  case $exercise in loop | chat | runtime)
    program=${program}_solution
    [ -n "$(find -H "$root"/step* "$root/labs" -path "*/$exercise/*spoilers")" ] || choose_in_a_handout
    ;;
  esac
  need_part "$name"
  build "$program"
  exec "$bin/$program" "${@:2}"
}

# run_each demo|pitfall N|LAB [NAME]: all of that lesson's, or just that one.
run_each() {
  local kind=$1 lesson folder file names=() name
  lesson=$(short_name "${2:-}")
  folder=$(lesson_folder "$lesson")
  need_part "$lesson"
  for file in "$root/$folder/${kind}s"/*.cpp; do
    if [ -e "$file" ]; then names+=("$(basename "$file" .cpp)"); fi
  done
  [ ${#names[@]} -gt 0 ] || refuse "$folder has no ${kind}s"
  if [ -n "${3:-}" ]; then
    [ -e "$root/$folder/${kind}s/$3.cpp" ] || refuse "$folder has these ${kind}s: ${names[*]}"
    names=("$3")
  fi
  services_for "$lesson"
  for name in "${names[@]}"; do
    [ "$name" != proxy ] || need_packages nginx
    build "${kind}_$name"
    [ ${#names[@]} -eq 1 ] || echo "== $folder/${kind}s/$name.cpp"
    case $kind:$folder in
      demo:step*)
        build unblock
        "$bin/unblock" newsroom -- "$bin/demo_$name" "{port}"
        ;;
      demo:*) "$bin/demo_$name" ;;
      # A pitfall may well crash, and that is no failure of this command's.
      *) "$bin/pitfall_$name" || echo "(It ended with status $?.)" ;;
    esac
  done
}

command_demo() { run_each demo "$@"; }
command_pitfall() { run_each pitfall "$@"; }

command_proxy() {
  need_packages nginx
  build demo_proxy
  exec "$bin/demo_proxy" --stay "$@"
}
