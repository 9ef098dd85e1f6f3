# The linters and the type checker.

# sources FIND-TESTS...: the project's own files, each ended by a NUL.
sources() {
  find . \( -name .git -o -name build -o -name out -o -name node_modules -o -name 'mine*.?pp' \) -prune \
    -o -type f \( "$@" \) -print0
}

# first_of PROGRAM...: the first that is installed.
first_of() {
  local program
  for program in "$@"; do
    if command -v "$program"; then return 0; fi
  done
  refuse "none of these is installed: $*"
}

part_style() {
  local format
  format=$(first_of clang-format-16 clang-format-19 clang-format)
  sources -name '*.cpp' -o -name '*.hpp' | xargs -0 "$format" --dry-run --Werror
  sources -name '*.sh' -o -name workshop -o -path ./.ci/run | xargs -0 shellcheck
  tools/node_modules/.bin/eslint --config tools/eslint.config.js .
  tools/node_modules/.bin/tsc --project tools
  "$build/checkers/bin/actionlint" .github/workflows/*.yml
}

# Every file that the build compiles. Tests, checks and wrong answers are spared the analyser, which
# would triple their time: it looks for paths that are never run, and theirs are, under the sanitizers.
part_tidy() {
  local tidy folder
  # From version 21 on, it skips system headers, and is several times as quick.
  tidy=$(first_of clang-tidy-22 clang-tidy-19 clang-tidy-16 clang-tidy)
  # It can read only the precompiled headers that its own version of clang has made.
  CXX=${tidy/clang-tidy/clang++} configure_afresh lint
  folder=$(build_folder lint)
  ninja -C "$folder" -t targets all | sed -n 's/\(\.pch\): .*/\1/p' | xargs ninja -C "$folder"
  sed -n '/cmake_pch/d; s/^ *"file": \(".*"\),\{0,1\}$/\1/p' "$folder/compile_commands.json" |
    sed -E '/(_tests|_suite|check_[^/]*_objects)[.]dir|wrong[.]cpp/s/^/--checks=-clang-analyzer-* /' |
    xargs -L 1 -P "$(cores)" "$tidy" -p "$folder" --quiet --warnings-as-errors='*'
}
