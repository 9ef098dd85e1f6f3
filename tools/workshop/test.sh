# Choosing tests, building what they need and no more, and running them.

left_to_all='wrong_answers|thorough' # The labels of tests that only --all runs.

# targets_for FOLDER [CTEST OPTIONS]: the programs in those tests' commands and environments, and what
# test_needs has added in CMake.
targets_for() {
  ctest --test-dir "$1" --show-only --verbose "${@:2}" 2>&1 |
    grep -oE "(/${1##*/}/(bin|tests|exercises)/|UNBLOCK_NEEDS=)[a-z0-9_]+([\" ]|\$)" |
    sed 's|.*[/=]||; s/[" ]//' | sort -u
}

# configure_afresh PRESET: so that CTest knows of a test that has just been added.
configure_afresh() {
  is_configuration_stale=1 alone "$(build_folder "$1")" configure "$@" || exit
}

# run_tests PRESET [CTEST OPTIONS]
run_tests() {
  local folder
  folder=$(build_folder "$1")
  # shellcheck disable=SC2046 # Each name is one word.
  build_with "$1" $(targets_for "$folder" "${@:2}")
  # Most tests spend their time waiting, so more of them than cores can run at once.
  ctest --test-dir "$folder" --output-on-failure --no-tests=error --no-label-summary \
    --parallel $((2 * $(cores) + 2)) "${@:2}"
}

# choose_tests NAME: sets $chosen to the options by which CTest picks them.
choose_tests() {
  local name folder
  name=$(short_name "$1")
  folder=$(awk -v name="$name" '$1 "" == name { print $2 }' "$build/exercises/list.txt")
  case $name in
    6[a-g]) chosen=(--tests-regex "step0$name") && return ;;
    [1-6] | 6h) folder=$(step_name "$name") ;;
    pages) folder=tools/pages ;;
    *) [ ! -d "$root/labs/$name" ] || folder=labs/$name ;;
  esac
  chosen=(--label-regex "^(in/)?${folder:-$name}(/|\$)")
}

# has_tests [CTEST OPTIONS]
has_tests() {
  [[ $(ctest --test-dir "$build" --show-only "$@" 2>&1) == *"Test "*"#"* ]]
}

# test_one NAME [CTEST OPTIONS]
test_one() {
  local chosen
  [[ $1 =~ ^[[:alnum:]_./]+$ ]] || refuse "test takes no '$1'; see ./workshop test --help"
  need_packages course pages
  need_part "$(short_name "$1" | tr / _)"
  configure_afresh default
  choose_tests "$1"
  has_tests "${chosen[@]}" "${@:2}" || refuse "no tests belong to '$1'; see ./workshop test --help"
  if has_tests "${chosen[@]}" --label-regex benchmarks; then need_packages nginx wrk redis; fi
  if has_tests "${chosen[@]}" --label-regex services && [ -z "${UNBLOCK_SERVICES:-}" ]; then
    build unblock
    start_services postgres pgbouncer rabbitmq
  fi
  run_tests default "${chosen[@]}" "${@:2}"
}

test_everyday() {
  need_packages course pages
  configure_afresh default
  run_tests default --label-exclude "$left_to_all|^slow$|^benchmarks|^services"
  echo "Left out: wrong answers, the side roads' exercises, slow tests, linters, sanitizers, benchmarks,"
  echo "and what needs a browser, PostgreSQL or RabbitMQ. ./workshop test --all adds them."
  left_out '[a-z_]*' | uniq
}

command_test() {
  cd "$root" || exit
  case $#:${1:-} in
    0:) test_everyday ;;
    1:--all) test_all ;;
    1:*) test_one "$1" --label-exclude "$left_to_all" ;;
    2:--all) if declare -F "part_$2" >/dev/null; then test_all "$2"; else test_one "$2"; fi ;;
    *) refuse "test takes one NAME, which may follow --all; see ./workshop test --help" ;;
  esac
}
