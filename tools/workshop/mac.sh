# shellcheck shell=bash disable=SC2154
# What CI can do for a Mac without one. zig's clang carries Apple's headers.

mac_tools=$build/mac/tools

make_mac_tools() {
  rm -rf "$build/mac"
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$mac_tools" \
    zig=0.15 actionlint
}

check_workflows() {
  "$mac_tools/bin/actionlint" .github/workflows/*.yml
}

# mac_units BUILD: a line for each library or program, of its name, its -I and -D, and its files.
# A program and its parts are one. They are the steps, what those use, the tools, the checks, and
# each lab that has an exercise; but no test, demo, pitfall or answer, and nothing on io_uring.
mac_units() {
  local labs
  labs=$(cd "$root/labs" && printf '%s\n' */exercise* | cut -d / -f 1 | paste -s -d '|' -)
  jq -r --arg labs "$labs" '
    map(. + (.command | capture(" -o (?<folder>\\S*)CMakeFiles/(?<target>[^/]+)[.]dir/"))
      | select(.folder | test("^(step|common|tools|labs/(\($labs))/)"))
      | select(.target | test("^(demo|pitfall)_|_(tests|solution)$|^check_(?!.*_objects$)|completions") | not)
      | select(.file | test("cmake_pch") | not))
    | group_by(.target | rtrimstr("_parts"))[]
    | [.[0].target, ([.[].command | scan(" -[ID]\\S+")] | add), .[].file] | join("\t")
  ' "$1/compile_commands.json" | sed 's/HAS_EPOLL/HAS_KQUEUE/g; s/epoll_poller/kqueue_poller/'
}

# compile_for_mac BUILD HEADERS: BUILD was configured for Linux, and the folder has the libraries'.
# zig expects an object file from anything but -E, which -Xclang then overrides. Nearly all the
# time goes on libc++'s headers, so a template is read only when it is used.
compile_for_mac() {
  local unit
  mkdir -p "$build/mac/units"
  mac_units "$1" | while IFS=$'\t' read -r -a unit; do
    printf '#include "%s"\n' "${unit[@]:2}" >"$build/mac/units/${unit[0]}.cpp"
    printf '%s\n' "${unit[1]} build/mac/units/${unit[0]}.cpp"
  done | ZIG_GLOBAL_CACHE_DIR=$build/mac/cache xargs -L 1 -P "$(cores)" \
    "$mac_tools/bin/zig" c++ -target aarch64-macos -std=gnu++20 -E -Xclang -fsyntax-only \
    -fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20 -Wall -Wextra -Werror \
    -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES -idirafter "$2" -idirafter "$2/libxml2"
}
