#!/bin/sh
# Stands in front of a compiler or a linker, and does not run it. Where the output would go, it
# writes the folder and the words of the command, each ended by a NUL. recipe.cpp reads them.
for word; do
  [ "${previous:-}" != -o ] || output=$word
  previous=$word
done
printf '%s\0' "$PWD" "$@" >"$output"
