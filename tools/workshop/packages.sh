# Finds out which of packages.txt's packages are missing, and installs them after a yes.

# listed_packages COLUMN GROUP...
listed_packages() {
  local column=$1
  shift
  awk -v column="$column" -v groups=" $* " \
    '!/^#/ && index(groups, " " $1 " ") && $column != "-" && !seen[$column]++ { print $column }' \
    "$root/tools/workshop/packages.txt"
}

# Inside the environment that environment.yml describes, which brings all its own packages.
is_in_conda() {
  [ -n "${CONDA_PREFIX:-}" ] && [ "$(command -v "${CXX:-c++}")" -ef "$CONDA_PREFIX/bin/c++" ]
}

# missing_packages GROUP...: one a line. Only apt and Homebrew are asked. Elsewhere none is known to
# be missing, and `doctor` finds out by trying.
missing_packages() {
  local installed wanted
  if is_in_conda; then
    return 0
  elif command -v apt-get >/dev/null; then
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
    wanted=$(listed_packages 2 "$@")
  elif command -v brew >/dev/null; then
    installed=$(brew list --formula -1)
    wanted=$(listed_packages 3 "$@")
  else
    return 0
  fi
  local package
  for package in $wanted; do
    grep -qxF "${package//|/$'\n'}" <<<"$installed" || echo "$package"
  done
}

# offered_package A|B|C: the first of them that apt can install.
offered_package() {
  local package
  for package in ${1//|/ }; do
    if apt-get install --simulate "$package" >/dev/null 2>&1; then break; fi
  done
  echo "$package"
}

# install_line PACKAGE...: what a person would type.
install_line() {
  local names=("${@%%|*}")
  if ! command -v apt-get >/dev/null; then
    echo "brew install ${names[*]}"
  elif [ "$(id -u)" -eq 0 ]; then
    echo "apt-get install --no-install-recommends ${names[*]}"
  else
    echo "sudo apt-get install --no-install-recommends ${names[*]}"
  fi
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    brew install "$@"
    return
  fi
  local as_root=(env DEBIAN_FRONTEND=noninteractive) package names=()
  [ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
  # One dead mirror makes this fail, and need not stop the install.
  "${as_root[@]}" apt-get update -qq || true
  for package in "$@"; do names+=("$(offered_package "$package")"); done
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${names[@]}"
}

may_install() {
  if [ -n "$assume_yes" ] || [ -n "${CI:-}" ] || [ "$(id -u)" -eq 0 ]; then return 0; fi
  [ -t 0 ] || return 1
  local answer
  read -r -p "Run that now? [y/N] " answer || return 1
  case $answer in [yY] | [yY][eE][sS]) return 0 ;; *) return 1 ;; esac
}

# need_packages GROUP...
need_packages() {
  local missing=() package
  [ -z "${UNBLOCK_BUILT:-}" ] || return 0
  for package in $(missing_packages "$@"); do missing+=("$package"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  printf 'Some packages are missing. This installs them:\n\n  %s\n\n' \
    "$(install_line "${missing[@]}")" >&2
  case ${missing[*]} in *nginx* | *postgresql* | *pgbouncer* | *rabbitmq-server* | *redis-server*)
    printf 'That may also enable and start a system service, which the course does not use.\n\n' >&2
    ;;
  esac
  if may_install; then
    if ! install_packages "${missing[@]}" >&2; then
      echo "workshop: could not install ${missing[*]%%|*}; the cause is above" >&2
      exit 1
    fi
    is_configuration_stale=1
  else
    echo "Nothing was installed (--yes agrees). Going on, in case you have them some other way." >&2
  fi
}

need_debugger() {
  command -v gdb >/dev/null || command -v lldb >/dev/null || need_packages debugger
}

# Node is often installed some other way than as the system's package.
need_node() {
  command -v npm >/dev/null || need_packages node
}

# need_node_modules FOLDER: what its package-lock.json lists.
need_node_modules() {
  need_node
  [ "$1/node_modules" -nt "$1/package-lock.json" ] || (cd "$1" && npm ci --silent >&2)
}

# need_environment NAME SPEC...: conda-forge's packages, in build/NAME.
need_environment() {
  [ ! -s "$build/$1/conda-meta/history" ] || return 0
  command -v micromamba >/dev/null || refuse "$command needs micromamba: see docs/machines.md"
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$build/$1" "${@:2}" >&2
}

# What the labs and the peers' benchmarks are built with.
lab_packages=(peers feeds fibers completions job_queue pipelining)
