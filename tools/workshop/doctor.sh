# shellcheck shell=bash disable=SC2154
# Says whether this machine can do the six lessons with no network. It installs nothing.

# examine WHAT CURE COMMAND...: the first failure ends it, since the later ones would follow.
examine() {
  local output
  if output=$("${@:3}" 2>&1); then
    echo "ok       $1"
    return
  fi
  printf 'NOT YET  %s\n' "$1"
  [ -z "$output" ] || tail -n 5 <<<"$output" | sed 's/^/         /'
  printf '\nTo mend it: %s\n' "$2"
  exit 1
}

has_compiler() {
  echo '#include <span>
    bool f(auto) { return std::span<int>{}.empty(); }' | "${CXX:-c++}" -std=c++20 -fsyntax-only -x c++ -
}

has_packages() {
  local missing
  missing=$(missing_packages course | xargs)
  [ -z "$missing" ] || { echo "Missing: $missing" && false; }
}

# An edit to a step is no obstacle, so this asks only whether the programs have ever been built.
is_built() {
  [ -x "$bin/unblock" ] && [ -x "$bin/pitfall_dangling" ] && [ -x "$bin/step06_reactor" ]
}

sanitizers_work() {
  (build_with default check_6_1_solution) && "$root/build/exercises/check_6_1_solution"
}

command_doctor() {
  examine "the packages are installed" "./workshop build" has_packages
  examine "the compiler knows C++20" "install g++ 12 or clang++ 16, or later, and name it in CXX" \
    has_compiler
  examine "the course's folder can be written to" "clone it again, as yourself" test -w "$root"
  examine "the lessons are built" "./workshop build" is_built
  examine "a step can reach the newsroom on 127.0.0.1" "let the firewall allow loopback" \
    "$bin/step06_reactor" --json --slow 0 --timeout 5
  examine "an exercise's check builds, and runs under the sanitizers" \
    "see 'When a machine misbehaves' in docs/machines.md" sanitizers_work
  printf '\nReady: the six lessons and their exercises need no network from here on.\n'
}
