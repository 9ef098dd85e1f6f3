# shellcheck shell=bash disable=SC2154
# The commands that run a step, or show it.

# step_name N: "step03_loop" for 3.
step_name() {
  case ${1:-} in
    [1-6]) basename "$root/step0$1"_* ;;
    *) refuse "name a step from 1 to 6, as in: ./workshop $command 3" ;;
  esac
}

command_race() {
  build steps unblock
  exec "$bin/unblock" race "$@"
}

command_run() {
  local step
  step=$(step_name "${1:-}")
  shift
  build "$step"
  exec "$bin/$step" "$@"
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
  step=$(step_name "${1:-}")
  names=$(programs_in "$step" demos "${2:-}")
  for name in $names; do
    build unblock "demo_$name"
    echo "== $step/demos/$name.cpp"
    "$bin/unblock" newsroom -- "$bin/demo_$name" "{port}"
  done
}
