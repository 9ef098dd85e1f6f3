# Writes a project that stands alone: a loop, a runtime, and tiny_redis on them.

# can_export NAME[.STAGE]: whether the learner's answer passes that. It says which will be taken.
can_export() {
  local status=0
  mine_passes "$1" || status=$?
  case $status in
    0) echo "The ${1%.*} is yours." ;;
    1) echo "The ${1%.*} is ours, since ./workshop check $1 does not pass yet." ;;
    *) exit "$status" ;;
  esac
  return "$status"
}

# copy_headers FILE FOLDER TO: FILE, and each of the course's headers that it includes. Those from
# FOLDER go to TO. The compiler lists them, so that an answer may be in many files.
copy_headers() {
  local headers file to
  headers=$(cd "$root" && "$compiler" -std=c++20 -w -E -H -x c++ "$1" -I "$project" -I "$2" \
    -I "$project/my_loop" -I common -I labs 2>&1 >/dev/null) ||
    refuse "$1 does not compile: $(grep -v '^[.]' <<<"$headers")"
  { echo "$1" && sed -nE 's|^\.+ ([^/])|\1|p' <<<"$headers"; } | while read -r file; do
    case $file in
      "$2"/*) to=$3/${file#"$2"/} ;;
      common/*) to=$file ;;
      labs/runtime/*) to=${file#labs/} ;;
      *) continue ;;
    esac
    mkdir -p "$(dirname "$project/$to")"
    cp "$root/$file" "$project/$to"
  done
}

export_loop() {
  local exercise=step06_reactor/exercises/loop
  if can_export loop; then
    copy_headers "$exercise/task.hpp" "$exercise" my_loop
    copy_headers "$exercise/mine.hpp" "$exercise" my_loop
    grep -rhoE '^ *# *include *<[^>]*>' "$project/my_loop" | sort -u >"$project/includes"
    mv "$project/includes" "$project/my_loop/system_headers.hpp"
    cp "$root/tools/export/reactor.hpp" "$project"
  else
    mkdir "$project/loop"
    cp "$root/step06_reactor/reactor"/*.?pp "$project/loop"
    echo '#include "loop/reactor.hpp"' >"$project/reactor.hpp"
  fi
}

# Our example's main is changed to include this runtime, and to need no poller.
export_runtime() {
  local exercise=labs/runtime/exercise library=labs/runtime/library includes
  if can_export runtime.7; then
    copy_headers "$exercise/task.hpp" "$exercise" runtime
    copy_headers "$exercise/mine.hpp" "$exercise" runtime
    cp "$root/$library/unblock/runtime/signal_watch.hpp" "$project/common"
    includes='"task.hpp" "mine.hpp" "net/listener.hpp" "signal_watch.hpp"'
  else
    copy_headers "$library/unblock/runtime.hpp" "$library/unblock" runtime
    includes='"runtime.hpp"'
  fi
  awk -v includes="$includes" '
    /<unblock\/runtime.hpp>/ { gsub(/ /, "\n#include ", includes); $0 = "\n#include " includes }
    { sub(/[{]best_poller[(][)][}]/, ""); print }' "$root/$library/example/main.cpp" >"$project/main.cpp"
  cp "$root/$library/example/tiny_redis.hpp" "$project"
}

remove_project() { rm -rf "$project"; }

command_export() {
  local compiler
  [[ $# -eq 1 && $1 == [!-]* ]] || refuse "name a new folder, as in: ./workshop export ~/my_redis"
  if [ -e "$1" ] || [ -L "$1" ]; then
    [[ -d $1 && -z $(ls -A "$1") ]] || refuse "$1 is there already, and export overwrites nothing"
  fi
  build judge
  compiler=$(compiler_of "$build")
  compiler=${compiler:-c++}
  project=$(mktemp -d "$build/export.XXXXXX") # So that a failure leaves no half of a project.
  at_exit remove_project

  mkdir "$project/common"
  cp -R "$root/common/net" "$root/common/scope" "$project/common"
  find "$project/common" -type f ! -name '*.?pp' -delete
  cp "$root/tools/export/CMakeLists.txt" "$project"
  export_loop
  export_runtime
  (cd "$project" && "$compiler" -std=c++20 -fsyntax-only main.cpp -I . -I runtime -I my_loop -I common) ||
    refuse "these do not compile away from the course, as the errors above say; nothing is written"
  { mkdir -p "$1" && cp -R "$project/." "$1"; } || refuse "cannot write to $1"
  printf 'To build and run it:\n  cd %q && cmake -S . -B out && cmake --build out && out/tiny_redis 7000\n' "$1"
}
