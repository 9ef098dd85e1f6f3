# shellcheck shell=bash disable=SC2154
# The exercises' commands are the judge's, in tools/judge. It calls `build --recipe` as it needs.

judge() {
  (build judge) || exit 2 # No answer is to blame for that.
  exec "$bin/judge" "$root" "$@"
}

command_check() { judge check "$@"; }
command_hint() { judge hint "$@"; }
command_reset() { judge reset "$@"; }
command_solution() { judge solution "$@"; }

command_mark() {
  case " $* " in
    *" --unconfined "*) ;;
    *) command -v bwrap >/dev/null || need_packages confinement ;;
  esac
  judge mark "$@"
}

command_debug() {
  need_debugger
  judge debug "$@"
}

# build_on_mine EXERCISE NAME [alone] builds $bin/NAME_mine from the learner's answer, as it now is.
build_on_mine() {
  (judge program "$@")
}

# mine_passes NAME[.STAGE]
mine_passes() {
  (judge passes "$1")
}
