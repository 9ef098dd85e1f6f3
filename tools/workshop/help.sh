# Help, which never builds or installs. In help.txt, a line that is indented by two is a command's
# synopsis. The lines under it, indented by six, are shown only when that command is asked about.

command_help() {
  local text=$root/tools/workshop/help.txt program
  if [ $# -eq 0 ]; then
    grep -v '^      ' "$text"
    return
  fi
  declare -F "command_$1" >/dev/null || refuse "no command '$1'; try ./workshop help"
  awk -v command="$1" '
    !/^      / { is_wanted = /^  / && $1 == command }
    is_wanted { sub(/^  /, /^      / ? "" : "./workshop "); print }' "$text"
  # These hand their options on to a program, which knows them best.
  case $1:${2:-} in
    race:*) program_help unblock race ;;
    run:loop | run:runtime) program_help step06_reactor ;;
    run:job_queue) program_help lab_jobs "${@:3}" ;; # It has commands of its own.
    run:chat | run:runtime.* | run:-* | run:) ;;
    run:*)
      choose_program "$(short_name "$2")"
      program_help "$program"
      ;;
  esac
}

# program_help PROGRAM [WORD...]
program_help() {
  echo
  if [ -x "$bin/$1" ]; then
    exec "$bin/$1" "${@:2}" --help
  fi
  echo "Once $1 has been built, its own options are listed here. docs/commands.md has them too."
}
