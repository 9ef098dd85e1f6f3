# What CI can do for a Mac without one. zig's clang carries Apple's headers.

# mac_units BUILD: a line for each library or program, of its name, its -I and -D, and its files.
# A program and its parts are one. They are the steps, what those use, the tools, the checks, and
# each lab that has an exercise; but no test, demo, pitfall or answer, and nothing on io_uring.
mac_units() {
  local labs
  labs=$(cd "$root/labs" && printf '%s\n' */exercise* | cut -d / -f 1 | paste -s -d '|' -)
  jq -r --arg labs "$labs" '
    map(. + (.command | capture(" -o (?<folder>\\S*)CMakeFiles/(?<target>[^/]+)[.]dir/"))
      | select(.folder | test("^(step|common|tools|labs/(shared|\($labs))/)"))
      | select(.target | test("^(demo|pitfall)_|_(tests|solution)$|^check_(?!.*_objects$)|completions") | not)
      | select(.file | test("cmake_pch") | not))
    | group_by(.target | rtrimstr("_parts"))[]
    | [.[0].target, ([.[].command | scan(" -[ID]\\S+")] | add), .[].file] | join("\t")
  ' "$1/compile_commands.json" | sed 's/HAS_EPOLL/HAS_KQUEUE/g; s/epoll_poller/kqueue_poller/'
}

# parse_for_mac OPTION...: zig expects an object file from anything but -E, which -Xclang then
# overrides. Nearly all the time goes on libc++'s headers, so a template is read only when it is used.
parse_for_mac() {
  ZIG_GLOBAL_CACHE_DIR=$build/mac/cache xargs -L 1 -P "$(cores)" \
    "$build/checkers/bin/zig" c++ -target aarch64-macos -std=gnu++20 -E "$@" \
    -fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20 -Wall -Wextra -Werror \
    -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES -idirafter "$newest/include" -idirafter "$newest/include/libxml2"
}

part_apple() {
  local unit
  alone "$(build_folder strict)" configure strict
  mkdir -p "$build/mac"
  printf '#include <%s>\n' chrono filesystem functional memory optional string vector >build/mac/usual.hpp
  echo "-x c++ build/mac/usual.hpp -o build/mac/usual.pch" | parse_for_mac -Xclang -emit-pch
  mac_units "$(build_folder strict)" | while IFS=$'\t' read -r -a unit; do
    printf '#include "%s"\n' "${unit[@]:2}" >"build/mac/${unit[0]}.cpp"
    printf '%s\n' "${unit[1]} build/mac/${unit[0]}.cpp"
  done | parse_for_mac -Xclang -fsyntax-only -Xclang -include-pch -Xclang build/mac/usual.pch
}
