# shellcheck shell=bash disable=SC2154
# The tests, and with --all the linters, the sanitizers and the other compilers.

# run_tests PRESET TARGET [CTEST OPTIONS]
run_tests() {
  local preset=$1 target=$2
  shift 2
  build_with "$preset" "$target"
  # Most tests spend their time waiting, so more of them than cores can run at once.
  ctest --test-dir "$(build_folder "$preset")" --output-on-failure --no-tests=error \
    --parallel $(($(cores) + 2)) "$@"
}

# run_every_test PRESET TARGET [CTEST OPTIONS]: a test that leaves anything out has failed.
run_every_test() {
  run_tests "$@"
  if grep -E '\[  SKIPPED \]|^Left out|must come from ./workshop with' \
    "$(build_folder "$1")/Testing/Temporary/LastTest.log"; then
    echo "Those were skipped, and here none may be." >&2
    return 1
  fi
}

# first_of PROGRAM...: the first that is installed.
first_of() {
  local program
  for program in "$@"; do
    if command -v "$program"; then return 0; fi
  done
  refuse "none of these is installed: $*"
}

# The slides are Marp's work, so one browser is enough for them.
run_browser_tests() {
  command_slides
  UNBLOCK_PROGRAMS=$bin node --test tools/browser/*.test.js
  UNBLOCK_BROWSER=firefox UNBLOCK_PROGRAMS=$bin node --test tools/browser/{replay,search}.test.js
}

# As on a Mac. The system's GoogleTest was built for another C++ library, so the suites that run the
# steps and the pitfalls from outside are the strict build's.
test_with_libcxx() {
  local program programs suites
  programs=$(build_folder libcxx)/bin suites=$(build_folder strict)/tests
  CXX=clang++-19 run_every_test libcxx "lessons_and_proofs" --tests-regex '^check_([0-9]|loop|chat|runtime_solution)'
  UNBLOCK_PROGRAMS=$programs "$suites/course_tests" --gtest_brief=1 --gtest_filter='Pitfalls.*'
  "$programs/unblock" race --slow 0.1 >/dev/null
  for program in step01_blocking step06_reactor; do
    AGGREGATOR=$programs/$program "$suites/contract_tests" --gtest_brief=1
  done
}

start_making_environment() {
  command -v micromamba >/dev/null || refuse "test --all needs micromamba: see docs/machines.md"
  newest=$build/newest
  rm -rf "$newest" "$(build_folder asan)/CMakeFiles" "$(build_folder asan)/build.ninja"
  micromamba create --yes --quiet --file "$root/environment.yml" --prefix "$newest" && make_mac_tools &
  environment_job=$!
}

# conda-forge has no rabbitmq-c. It is plain C, so the system's is lent, and nothing else.
test_with_newest() {
  local lent=$newest/lent
  wait "$environment_job"
  mkdir -p "$lent"
  ln -sf /usr/include/amqp*.h /usr/include/rabbitmq-c /usr/lib/*/librabbitmq.so* "$lent"
  (
    export CONDA_PREFIX=$newest PATH=$newest/bin:$PATH CXX=$newest/bin/c++
    LDFLAGS="${LDFLAGS:-} -Wl,--allow-shlib-undefined" configure asan -DUNBLOCK_MAY_LACK=cmark \
      -DRABBITMQ_INCLUDE="$lent" -DRABBITMQ_LIBRARY="$lent/librabbitmq.so" -Werror=deprecated
    run_every_test asan all --label-exclude benchmarks
  )
}

test_with_tsan() {
  CXX=clang++-19 run_every_test tsan threaded_tests --label-regex threads
}

# stage TITLE COMMAND...
stage() {
  local began=$SECONDS
  printf '\n== %s\n' "$1"
  "${@:2}"
  echo "== $1: passed in $((SECONDS - began)) s"
}

command_test() {
  cd "$root" || exit
  case $* in
    "")
      need_packages course pages
      run_tests default all --label-exclude 'benchmarks|services'
      echo "Left out: linters, sanitizers, benchmarks, and what needs a browser, PostgreSQL or RabbitMQ."
      [ -x "$bin/check_pages" ] || echo "Also the lessons' pages, since cmark is not installed."
      [ -x "$bin/lab_fibers" ] || echo "Also the fibers lab, whose library is not installed."
      is_in_conda || echo "./workshop test --all installs what they need, and adds them."
      ;;
    --all)
      ! is_in_conda || refuse "test --all runs on Debian's packages, and makes its own environment"
      need_packages course pages lint clang mac browser debugger lldb confinement redis nginx wrk postgres pgbouncer rabbitmq
      need_lab_packages
      need_node_modules "$root/tools"
      start_making_environment
      export LDFLAGS=-fuse-ld=lld # There are hundreds of programs, and it is several times as quick.
      stage "clang-format, shellcheck, eslint and tsc" check_style
      start_clang_tidy
      stage "the build, with warnings as errors" build_with strict all
      bin=$(build_folder strict)/bin
      start_services postgres pgbouncer rabbitmq
      stage "the tests" run_every_test strict all
      stage "the pages, in a browser" run_browser_tests
      stage "the book" test_book
      stage "conda-forge's newest, with ASan and UBSan" test_with_newest
      stage "clang++ with libc++" test_with_libcxx
      stage "the GitHub workflow" check_workflows
      stage "zig c++, against Apple's headers" compile_for_mac "$(build_folder strict)" "$newest/include"
      stage "clang++ with TSan" test_with_tsan
      stage "the fuzzers" run_fuzzers
      stage "clang-tidy" finish_clang_tidy
      ;;
    *) refuse "test takes only --all" ;;
  esac
}
