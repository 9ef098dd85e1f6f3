# shellcheck shell=bash disable=SC2154
# The tests, and with --all the linters and the sanitizers.

# run_tests PRESET TARGET [CTEST OPTIONS]
run_tests() {
  local preset=$1 target=$2
  shift 2
  build_with "$preset" "$target"
  # Most tests spend their time waiting, so more of them than cores can run at once.
  ctest --test-dir "$(build_folder "$preset")" --output-on-failure --no-tests=error \
    --parallel $(($(cores) + 2)) "$@"
}

# first_of PROGRAM...: the first that is installed.
first_of() {
  local program
  for program in "$@"; do
    if command -v "$program"; then return 0; fi
  done
  refuse "none of these is installed: $*"
}

# sources FIND-TESTS...: the project's own files, each ended by a NUL.
sources() {
  find . \( -name .git -o -name build -o -name out -o -name node_modules \) -prune \
    -o -type f \( "$@" \) -print0
}

check_style() {
  local format
  format=$(first_of clang-format-16 clang-format-19 clang-format)
  sources -name '*.cpp' -o -name '*.hpp' | xargs -0 "$format" --dry-run --Werror
  sources -name '*.sh' -o -name workshop -o -path ./.ci/run | xargs -0 shellcheck
}

# Every file that the build compiles.
run_clang_tidy() {
  local tidy folder
  # From version 21 on, it skips system headers, and is several times as quick.
  tidy=$(first_of clang-tidy-22 clang-tidy-19 clang-tidy-16 clang-tidy)
  folder=$(build_folder strict)
  sed -n 's/^ *"file": "\(.*\.cpp\)",\{0,1\}$/\1/p' "$folder/compile_commands.json" | sort -u |
    tr '\n' '\0' | xargs -0 -n 1 -P "$(cores)" "$tidy" -p "$folder" --quiet \
    --extra-arg=-Wno-unknown-warning-option
}

# stage TITLE COMMAND...
stage() {
  local began=$SECONDS
  printf '\n== %s\n' "$1"
  "${@:2}"
  echo "== $1: passed in $((SECONDS - began)) s"
}

command_test() {
  cd "$root" || exit
  case $* in
    "")
      need_packages course
      run_tests default all --label-exclude benchmarks
      echo "Left out: linters, sanitizers and benchmarks. ./workshop test --all adds them."
      ;;
    --all)
      need_packages course lint
      stage "clang-format and shellcheck" check_style
      stage "the tests, with warnings as errors" run_tests strict all
      stage "clang-tidy" run_clang_tidy
      stage "the tests under ASan and UBSan" run_tests asan all
      stage "the tests with threads under TSan" run_tests tsan threaded_tests --label-regex threads
      ;;
    *) refuse "test takes only --all" ;;
  esac
}
