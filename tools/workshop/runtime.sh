# shellcheck shell=bash disable=SC2154
# The programs that end the stages of the exercise "runtime".

# run_on_runtime PROGRAM [--mine] [WORD...]
run_on_runtime() {
  if [ "${2:-}" = --mine ]; then
    build_on_mine runtime "$1"
    exec "$bin/$1_mine" "${@:3}"
  fi
  [ -d "$root/labs/runtime/exercise/spoilers" ] ||
    refuse "this copy of the course has no solution to run; --mine runs yours"
  build "$1_solution"
  exec "$bin/$1_solution" "${@:2}"
}

# run_runtime runtime[.N] [--mine] [WORD...]
run_runtime() {
  case $1 in
    runtime.[1-8]) run_on_runtime "runtime_${1#*.}" "${@:2}" ;;
    runtime | runtime.9) run_on_runtime runtime "${@:2}" ;;
    *) refuse "name a stage, as in: ./workshop run runtime.3 --mine" ;;
  esac
}
