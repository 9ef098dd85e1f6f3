#!/bin/sh
# link_apart.sh NM OBJCOPY LINKER ARGUMENT...
#
# Links a program that has a learner's loop in it. If that and their runtime, or our code, each have
# a class Timer, the linker would take one's functions for the other's, and say nothing. So it is
# given a copy of the loop's object in which every name but make_loop is private to it.
set -eu
nm=$1 objcopy=$2 linker=$3
shift 3

# These stay as they are. The standard library's types must be the same on both sides of a throw.
hide_names() {
  if [ "$(uname)" = Darwin ]; then
    "$linker" -r -nostdlib -o "$2" "$1" -Wl,-exported_symbol,_main \
      '-Wl,-exported_symbol,*unblock_checks9make_loop*' '-Wl,-exported_symbol,__ZT[IS]*St*'
  else
    "$nm" --defined-only "$1" |
      awk '$3 !~ /^(main$|[.$]|_ZT[IS]N?St)|unblock_checks9make_loop/ && !seen[$3]++ { print $3, $3 ".loop" }' >"$2.names"
    "$objcopy" --redefine-syms="$2.names" "$1" "$2"
    rm "$2.names"
  fi
}

for word; do
  shift
  case ${word##*/} in *answer*.o)
    if "$nm" "$word" | grep -q ' T .*unblock_checks9make_loop'; then
      copy=$word.$$.o
      trap 'rm -f "$copy"' EXIT
      hide_names "$word" "$copy"
      word=$copy
    fi
    ;;
  esac
  set -- "$@" "$word"
done
"$linker" "$@"
