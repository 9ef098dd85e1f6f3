#!/bin/sh
# link_apart.sh NM OBJCOPY LINKER ARGUMENT...
#
# Links a program that has answers in it. If an answer and our code, or a learner's loop and their
# runtime, each have a class Timer, the linker would take one's functions for the other's, and say
# nothing. So it is given a copy of each answer's object, in which such names are private.
set -eu
nm=$1 objcopy=$2 linker=$3
shift 3

# Puts a copy in the place of the object $word, with a suffix on each symbol that meets the
# condition. That is awk's, of the symbol's type $2 and its name $3.
add_suffix() {
  "$nm" --defined-only "$word" |
    awk -v suffix=".$count" "($1)"' && !seen[$3]++ { print $3, $3 suffix }' >"$copy.names"
  "$objcopy" --redefine-syms="$copy.names" "$word" "$copy"
  word=$copy
}

# A loop needs to share only make_loop, the standard library's types, which it may throw, and
# AddressSanitizer's start-up, which must run once. Any other answer shares what it defines, but for
# its inline functions. macOS has no objcopy for that.
# shellcheck disable=SC2016
make_names_private() {
  if ! "$nm" "$word" | grep -q ' T .*unblock_checks9make_loop'; then
    [ "$(uname)" = Darwin ] ||
      add_suffix '($2 ~ /[Wn]/ && $3 ~ /^_Z/ || $3 ~ /^_ZTV/) && $3 !~ /^_ZN14unblock_checks/'
  elif [ "$(uname)" = Darwin ]; then
    "$linker" -r -nostdlib -o "$copy" "$word" -Wl,-exported_symbol,_main \
      '-Wl,-exported_symbol,*unblock_checks9make_loop*' '-Wl,-exported_symbol,__ZT[IS]*St*'
    word=$copy
  else
    add_suffix '$3 !~ /^(main$|[.$]|_ZT[IS]N?St)|asan[._](module|globals)|unblock_checks9make_loop/'
  fi
}

copies=$(mktemp -d)
trap 'rm -r "$copies"' EXIT
count=0
for word; do
  shift
  case $word in */answer.o | */answer.cpp.o)
    count=$((count + 1))
    copy=$copies/$count/answer.o
    mkdir "$copies/$count"
    make_names_private
    ;;
  esac
  set -- "$@" "$word"
done
"$linker" "$@"
