# shellcheck shell=bash disable=SC2154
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

# configure PRESET: leaves alone a folder that is configured already, by hand or otherwise.
configure() {
  local folder log
  folder=$(build_folder "$1")
  if [ -e "$folder/build.ninja" ] || [ -e "$folder/Makefile" ]; then
    [ -z "$has_installed" ] || cmake "$folder" >/dev/null # So that it finds what is new.
    return 0
  fi
  echo "Configuring ${folder#"$root"/} ..." >&2
  rm -f "$folder/CMakeCache.txt" # Left by an attempt that failed.
  log=$(cd "$root" && cmake --preset "$1" 2>&1) || {
    echo "$log" >&2
    exit 1
  }
}

# build_with PRESET TARGET...
build_with() {
  local folder
  configure "$1"
  folder=$(build_folder "$1")
  shift
  if [ -e "$folder/build.ninja" ]; then
    case $(ninja -C "$folder" -n "$@" 2>&1) in *"no work to do"*) return 0 ;; esac
  fi
  cmake --build "$folder" --parallel "$(cores)" --target "$@" >&2
}

# build TARGET...: under UNBLOCK_BUILT, which tests set, takes the build as it is.
build() {
  [ -z "${UNBLOCK_BUILT:-}" ] || return 0
  need_packages course
  build_with default "$@"
}

command_build() {
  case $* in
    "") build steps unblock lessons ;;
    --all) need_lab_packages && build all ;;
    *) refuse "build takes only --all" ;;
  esac
  echo "Built, in ${bin#"$PWD"/}." >&2
}
