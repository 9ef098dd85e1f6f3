# Showing what a step or a stage changed.

colour_diff() {
  if [ -t 1 ] && [ -z "${NO_COLOR:-}" ]; then
    sed -e $'s/^[-+][-+][-+] .*/\e[1m&\e[0m/' -e $'s/^+.*/\e[32m&\e[0m/' -e $'s/^-.*/\e[31m&\e[0m/'
  else
    cat
  fi
}

# files_of N: the program's files, one a line. Of two with one name, the later is the one in use.
files_of() {
  local stage finished file
  case $1 in
    6 | 6h) printf '%s\n' step06_reactor/{,reactor/}*.?pp ;;
    6?) grep "^[a-${1#6}]_" step06_reactor/stages/stages.txt | while read -r stage finished; do
      printf '%s\n' "step06_reactor/stages/$stage"/*.?pp
      for file in $finished; do echo "step06_reactor/$file"; done
    done ;;
    *) printf '%s\n' "$(step_name "$1")"/*.?pp ;;
  esac
}

# file_in FILES NAME: the loop comes to be called the reactor.
file_in() {
  grep -E "/($2|${2/#loop./reactor.})\$" <<<"$1" | tail -n 1 || true
}

command_diff() {
  local old new stem file before after
  set -- "$(short_name "${1:-}")"
  new=$(step_name "$1")
  case $1 in
    1) refuse "step 1 is the start, so it changed nothing; read $new/main.cpp" ;;
    6a) old=5 ;;
    6?) old=$(tr b-h a-g <<<"$1") ;;
    *) old=$(($1 - 1)) ;;
  esac
  cd "$root" || exit
  old=$(files_of "$old") new=$(files_of "$1")
  # From the bottom of the program to its top, and each header before its source.
  {
    printf '%s\n' socket fetcher callback poller poll_poller timer_heap poll_timeout observer loop \
      channel fetch record aggregator tracer main
    printf '%s\n' "$old" "$new" | sed 's|.*/||; s/\..pp$//; s/^reactor$/loop/'
  } | awk '!seen[$0]++' | while read -r stem; do
    for file in "$stem.hpp" "$stem.cpp"; do
      before=$(file_in "$old" "$file") after=$(file_in "$new" "$file")
      before=${before:-/dev/null} after=${after:-/dev/null}
      diff -u -L "$before" -L "$after" "$before" "$after" || [ $? -eq 1 ]
    done
  done | colour_diff
}
