# Configuring and building. All of it goes to standard error, and leaves a program's output clean.

cores() {
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
}

# build_folder PRESET
build_folder() {
  case $1 in
    default) echo "$root/build" ;;
    lint) echo "$root/build/lint/UnifiedSources" ;;
    *) echo "$root/build/$1" ;;
  esac
}

# compiler_of FOLDER: the one that it was configured with, if it has been.
compiler_of() {
  sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$1/CMakeCache.txt" 2>/dev/null || true
}

# A folder holds one compiler's work, and a conda environment has its own compiler.
match_environment() {
  local compiler
  compiler=$(compiler_of "$1")
  [ -n "$compiler" ] || return 0
  if is_in_conda && ! [ "$compiler" -ef "$CONDA_PREFIX/bin/c++" ]; then
    rm -rf "$1/CMakeFiles" "$1/build.ninja" "$1/Makefile"
  elif ! is_in_conda && [ -d "${compiler%/bin/*}/conda-meta" ]; then
    refuse "${1#"$root"/}/ was made inside ${compiler%/bin/*}; activate that, or delete ${1#"$root"/}/"
  fi
}

# A build that was copied or moved with the course would go on reading the original's files.
match_course() {
  local home
  home=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$1/CMakeCache.txt" 2>/dev/null || true)
  [ -z "$home" ] || [ "$home" -ef "$root" ] || rm -rf "$1/CMakeFiles" "$1/build.ninja" "$1/Makefile"
}

# rival_of CLAIM: another claim to the same folder, whose process is alive.
rival_of() {
  local other
  for other in "${1%.*}".*; do
    [ "$other" != "$1" ] || continue
    if ps -p "${other##*.}" >/dev/null 2>&1; then echo "$other" && return 0; fi
    rm -f "$other"
  done
  return 1
}

# alone FOLDER COMMAND...: two builds at once in one folder would spoil each other's files. macOS has
# no flock(1), and some disks have no links. So each build makes a file that is named for its process,
# and backs off while it sees another's.
alone() (
  claim=$1/building.$(uname -n).$(exec sh -c 'echo $PPID') # bash 3.2 has no BASHPID.
  trap 'rm -f "$claim"' EXIT
  for ((tries = 1; ; ++tries)); do
    { mkdir -p "$1" && touch "$claim"; } || refuse "cannot write to $1"
    rival=$(rival_of "$claim") || break
    rm -f "$claim"
    [ "$tries" -ne 10 ] || echo "Waiting for another build, which has made $rival ..." >&2
    sleep "0.$((RANDOM % 3))$((RANDOM % 10))"
  done
  "${@:2}"
)

# configure PRESET [OPTION...]: leaves alone a folder that is configured already.
configure() {
  local folder log
  folder=$(build_folder "$1")
  match_environment "$folder"
  match_course "$folder"
  if [ -e "$folder/build.ninja" ] || [ -e "$folder/Makefile" ]; then
    [ -z "${is_configuration_stale:-}" ] || cmake "$folder" >/dev/null || exit 1 # To find what is new.
    return 0
  fi
  echo "Configuring ${folder#"$root"/} ..." >&2
  rm -f "$folder/CMakeCache.txt" # Left by an attempt that failed.
  log=$(cd "$root" && cmake --preset "$@" 2>&1) || {
    printf '%s\n\n./workshop doctor says what to do about it.\n' "$log" >&2
    exit 1
  }
}

build_now() {
  local folder
  configure "$1"
  folder=$(build_folder "$1")
  shift
  if [ -e "$folder/build.ninja" ]; then
    case $(ninja -C "$folder" -n "$@" 2>&1) in *"no work to do"*) return 0 ;; esac
  fi
  cmake --build "$folder" --parallel "$(cores)" --target "$@" >&2 || exit 1
}

# build_with PRESET TARGET...
build_with() {
  alone "$(build_folder "$1")" build_now "$@" || exit
  is_configuration_stale=
}

# build TARGET...: under UNBLOCK_BUILT, which tests set, takes the build as it is.
build() {
  [ -z "${UNBLOCK_BUILT:-}" ] || return 0
  match_environment "$build"
  need_packages course
  build_with default "$@"
}

# left_out PATTERN: what CMake has left out of those parts, and why.
left_out() {
  sed -n "s/^$1 /Left out /p" "$build/left_out.txt" 2>/dev/null || true
}

# need_part NAME: a lab, or an exercise's checks. What it lacked may have been installed since.
need_part() {
  [ -z "${UNBLOCK_BUILT:-}" ] || return 0
  need_packages "${1#check_}"
  [ -e "$build/left_out.txt" ] || need_packages course
  [ -z "$(left_out "$1")" ] || is_configuration_stale=1
  alone "$build" configure default || exit
  is_configuration_stale=
  [ -z "$(left_out "$1")" ] || refuse "$(left_out "$1"). Install that, and try again."
}

command_build() {
  case $#:${1:-} in
    2:--recipe) # For the judge.
      need_part "$2"
      [ -n "${UNBLOCK_BUILT:-}" ] || build_with default "$2"
      return
      ;;
    0:)
      need_debugger
      build steps unblock lessons
      ;;
    1:--all)
      need_packages "${lab_packages[@]}"
      [ ! -s "$build/left_out.txt" ] || is_configuration_stale=1
      build all
      left_out '[a-z_]*' | uniq >&2
      ;;
    *) refuse "build takes only --all" ;;
  esac
  (judge editors)
  echo "Built, in ${bin#"$PWD"/}." >&2
}
