# shellcheck shell=bash disable=SC2154
# The linters and the type checker.

# sources FIND-TESTS...: the project's own files, each ended by a NUL.
sources() {
  find . \( -name .git -o -name build -o -name out -o -name node_modules -o -name 'mine*.?pp' \) -prune \
    -o -type f \( "$@" \) -print0
}

check_style() {
  local format
  format=$(first_of clang-format-16 clang-format-19 clang-format)
  sources -name '*.cpp' -o -name '*.hpp' | xargs -0 "$format" --dry-run --Werror
  sources -name '*.sh' -o -name workshop -o -path ./.ci/run | xargs -0 shellcheck
  tools/node_modules/.bin/eslint --config tools/eslint.config.js .
  tools/node_modules/.bin/tsc --project tools
}

# Every file that the build compiles.
run_clang_tidy() {
  local tidy folder
  # From version 21 on, it skips system headers, and is several times as quick.
  tidy=$(first_of clang-tidy-22 clang-tidy-19 clang-tidy-16 clang-tidy)
  # It can read only the precompiled headers that its own version of clang has made.
  CXX=${tidy/clang-tidy/clang++} configure lint
  folder=$(build_folder lint)
  ninja -C "$folder" -t targets all | sed -n 's/\(\.pch\): .*/\1/p' | xargs ninja -C "$folder"
  sed -n '/cmake_pch/d; s/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$folder/compile_commands.json" |
    tr '\n' '\0' | xargs -0 -n 1 -P "$(cores)" nice -n 19 "$tidy" -p "$folder" --quiet --warnings-as-errors='*'
}

# It takes the longest, so it runs beside the tests, in the time that they spend waiting.
start_clang_tidy() {
  mkdir -p "$root/build"
  set -m # In a process group of its own, so that all of it can be stopped.
  run_clang_tidy >"$root/build/clang-tidy.log" 2>&1 &
  tidy_job=$!
  set +m
  at_exit stop_clang_tidy
}

stop_clang_tidy() {
  signal_job TERM "-$tidy_job"
}

finish_clang_tidy() {
  local status=0
  wait "$tidy_job" || status=$?
  [ "$status" -eq 0 ] || cat "$root/build/clang-tidy.log"
  return "$status"
}
