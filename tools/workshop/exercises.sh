# shellcheck shell=bash disable=SC2154
# The exercises. A learner's answer is mine.cpp, which git ignores and only `reset` replaces.

# exercise_folder N.M
exercise_folder() {
  case ${1:-} in
    [1-6].[12]) echo "$root/$(step_name "${1%.*}")/exercises/${1#*.}" ;;
    *) refuse "name an exercise from 1.1 to 6.2, as in: ./workshop $command 3.1" ;;
  esac
}

# begin_exercise FOLDER: makes mine.cpp from the starter, unless there is one.
begin_exercise() {
  [ -e "$1/mine.cpp" ] || cp "$1/starter.cpp" "$1/mine.cpp"
}

is_begun() {
  [ -e "$1/mine.cpp" ] && ! cmp -s "$1/starter.cpp" "$1/mine.cpp"
}

# run_check N.M mine|solution
run_check() {
  local target=check_${1/./_}_$2
  if ! (build "$target"); then
    printf '\nIt does not build. Mend the first error above.\n'
    return 1
  fi
  "$root/build/exercises/$target"
}

show_progress() {
  local exercise folder state next=
  for exercise in {1..6}.{1,2}; do
    folder=$(exercise_folder "$exercise")
    state="not begun"
    if is_begun "$folder"; then
      if run_check "$exercise" mine >/dev/null 2>&1; then state=solved; else state="not yet"; fi
    fi
    printf '%s  %-10s %s\n' "$exercise" "$state" "$(sed -n '1s/.*: //p' "$folder/README.md")"
    [ -n "$next" ] || [ "$state" = solved ] || next=$exercise
  done
  if [ -z "$next" ]; then
    printf '\nAll twelve are solved. The labs come next: labs/README.md\n'
  else
    folder=$(exercise_folder "$next")
    printf '\nNext: read %s/README.md, and run ./workshop check %s\n' "${folder#"$PWD"/}" "$next"
  fi
}

command_check() {
  local folder
  need_packages course
  [ $# -gt 0 ] || { show_progress && return; }
  folder=$(exercise_folder "$1")
  case ${*:2} in
    --solution) run_check "$1" solution && return ;;
    "") ;;
    *) refuse "after the exercise, check takes only --solution" ;;
  esac
  [ $# -eq 1 ] || return 1
  begin_exercise "$folder"
  if run_check "$1" mine; then
    printf '\nExercise %s is solved. ./workshop solution %s shows ours.\n' "$1" "$1"
  else
    printf '\nNot solved yet. Edit %s/mine.cpp\nStuck? ./workshop hint %s\n' "${folder#"$PWD"/}" "$1"
    return 1
  fi
}

# spoiler FOLDER PATTERN: the sections whose headings match.
spoiler() {
  awk -v pattern="^## ($2)\$" '/^## / { shown = $0 ~ pattern } shown && !/^(<!--|```)/' \
    "$1/spoilers/README.md"
}

# Each call shows one hint more than the last.
command_hint() {
  local folder tier=1 count=$root/build/hints/${1:-}
  folder=$(exercise_folder "${1:-}")
  [ ! -e "$count" ] || tier=$(($(cat "$count") + 1))
  [ "$tier" -le 3 ] || tier=3
  mkdir -p "$root/build/hints"
  echo "$tier" >"$count"
  spoiler "$folder" "Hint [1-$tier]"
  if [ "$tier" -lt 3 ]; then echo "Run this again for the next."; else
    echo "That was the last. ./workshop solution $1 shows an answer."
  fi
}

command_solution() {
  local folder
  folder=$(exercise_folder "${1:-}")
  spoiler "$folder" Solution
}

command_reset() {
  local folder copy=1
  folder=$(exercise_folder "${1:-}")
  if is_begun "$folder"; then
    while [ -e "$folder/mine.$copy.cpp" ]; do copy=$((copy + 1)); done
    mv "$folder/mine.cpp" "$folder/mine.$copy.cpp"
    echo "Your work is kept as ${folder#"$PWD"/}/mine.$copy.cpp"
  fi
  begin_exercise "$folder"
  rm -f "$root/build/hints/$1"
  echo "${folder#"$PWD"/}/mine.cpp is the starter again."
}
