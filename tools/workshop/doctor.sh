# Says whether this machine can do the six lessons with no network, by trying. It installs nothing.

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

# How to come by the tools and libraries, on this system.
packages_cure() {
  local missing
  missing=$(missing_packages course | xargs)
  if is_in_conda; then
    echo "make the environment again from environment.yml"
    return
  elif [[ $OSTYPE == darwin* ]]; then
    echo "run xcode-select --install, install Homebrew from https://brew.sh, and run ./workshop build"
    return
  elif [ -n "$missing" ]; then
    echo "./workshop build, which installs $missing"
  elif command -v dnf >/dev/null; then
    echo "sudo dnf install $(listed_packages 4 course | xargs)  (these names have not been tried)"
  elif command -v pacman >/dev/null; then
    echo "sudo pacman -S --needed $(listed_packages 5 course | xargs)  (these names have not been tried)"
  else
    echo "install what is named above; g++ 12 or clang++ 16 is the oldest that will do"
  fi
  echo "On any Linux, environment.yml is another way in: see docs/machines.md."
}

has_tools() {
  local tool status=0
  for tool in "${CXX:-c++}" cmake ninja; do
    command -v "$tool" >/dev/null || { echo "There is no $tool." && status=1; }
  done
  return "$status"
}

configure_probe() {
  local output
  output=$(cmake -S "$root/tools/workshop/probe" -B "$probe" -G Ninja 2>&1) ||
    { grep -m 1 -A 4 'CMake Error' <<<"$output" && false; }
}

build_probe() {
  local output
  output=$(ninja -C "$probe" 2>&1) || { grep -m 5 -i 'error\|undefined' <<<"$output" && false; }
}

remove_probe() {
  rm -rf "$probe"
}

# An edit to a step is no obstacle, so this asks only whether the programs have ever been built.
is_built() {
  [ -x "$bin/unblock" ] && [ -x "$bin/pitfall_dangling" ] && [ -x "$bin/step06_reactor" ] &&
    [ -x "$bin/step06b_deadlines" ]
}

sanitizers_work() {
  (build_with default judge) && "$bin/judge" "$root" check 6.1 --solution
}

command_doctor() {
  local cure
  [ $# -eq 0 ] || refuse "doctor takes no options"
  cure=$(packages_cure)
  probe=$(mktemp -d)
  at_exit remove_probe
  examine "there is a compiler, and CMake and Ninja" "$cure" has_tools
  examine "CMake can use the compiler, and finds every library" "$cure" configure_probe
  examine "a C++20 program compiles, and links with them" "$cure" build_probe
  examine "it runs" "$cure" "$probe/probe"
  "$probe/probe" | sed 's/^/         /'
  examine "the course's folder can be written to" "clone it again, as yourself" test -w "$root"
  examine "the lessons are built" "./workshop build" is_built
  examine "a step can reach the newsroom on 127.0.0.1" "let the firewall allow loopback" \
    "$bin/step06_reactor" --json --slow 0 --timeout 5
  examine "an exercise's check builds, and runs under the sanitizers" \
    "see 'When a machine misbehaves' in docs/machines.md" sanitizers_work
  printf '\nReady: the six lessons and their exercises need no network from here on.\n'
}
