# shellcheck shell=bash disable=SC2154
# The commands that run a step, or show it.

# step_name N: "step03_loop" for 3.
step_name() {
  case ${1:-} in
    [1-6]) basename "$root/step0$1"_* ;;
    *) refuse "name a step from 1 to 6, as in: ./workshop $command 3" ;;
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
    labs/styles) echo lab_threads ;;
    labs/servers) echo lab_server ;;
    labs/process_pool) echo lab_pool ;;
    labs/keep_alive) echo lab_keeper ;;
    labs/job_queue) echo lab_jobs ;;
    *) echo "${1/labs\//lab_}" ;;
  esac
}

command_race() {
  build steps unblock
  exec "$bin/unblock" race "$@"
}

command_run() {
  local folder program
  folder=$(lesson_folder "${1:-}")
  program=$(program_of "$folder")
  need_packages "$1"
  shift
  if [ "${1:-}" = --mine ] && [ -d "$root/$folder/exercises" ]; then
    shift
    begin_exercise "$root/$folder/exercises/1"
    echo "With your answer to exercise ${folder:5:1}.1, $folder/exercises/1/mine.cpp" >&2
    program=${program}_mine
  fi
  build "$program"
  exec "$bin/$program" "$@"
}

colour_diff() {
  if [ -t 1 ] && [ -z "${NO_COLOR:-}" ]; then
    sed -e $'s/^[-+][-+][-+] .*/\e[1m&\e[0m/' -e $'s/^+.*/\e[32m&\e[0m/' -e $'s/^-.*/\e[31m&\e[0m/'
  else
    cat
  fi
}

command_diff() {
  local new old stem file
  new=$(step_name "${1:-}")
  [ "$1" != 1 ] || refuse "step 1 is the start, so it changed nothing; read $new/main.cpp"
  old=$(step_name $(($1 - 1)))
  cd "$root" || exit
  # From the bottom of the program to its top, and each header before its source.
  for stem in socket fetcher loop poller poll_poller timer_heap poll_timeout reactor fetch record \
    aggregator main $(basename -a "$old"/*.?pp "$new"/*.?pp | sed 's/\..pp$//'); do
    echo "$stem"
  done | awk '!seen[$0]++' | while read -r stem; do
    for file in "$stem.hpp" "$stem.cpp"; do
      if [ -e "$old/$file" ] || [ -e "$new/$file" ]; then
        diff -uN -L "$old/$file" -L "$new/$file" "$old/$file" "$new/$file" || [ $? -eq 1 ]
      fi
    done
  done | colour_diff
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
  need_packages "$1"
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
  need_packages "$1"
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
  exec "$bin/demo_proxy" --stay
}
