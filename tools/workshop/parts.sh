# The parts of ./workshop test --all, each of which can run alone. Compiling is nearly all of the
# time, so a part runs only the tests in which it could find something new.

parts=(style debian browser newest libcxx tsan fuzz apple tidy)
newest=$build/newest

# install_for PART...
install_for() {
  local part groups=(course pages linker "${lab_packages[@]}")
  for part in "$@"; do
    case $part in
      style | tidy) groups+=(lint) ;;
      debian | newest) groups+=(debugger lldb confinement redis nginx wrk postgres pgbouncer rabbitmq) ;;
      browser) groups+=(browser nginx) ;;
      libcxx | tsan | fuzz) groups+=(clang nginx) ;;
      apple) groups+=(mac) ;;
    esac
  done
  need_packages "${groups[@]}"
  case $* in *style* | *browser*) need_node_modules "$root/tools" ;; esac
  case $* in *newest* | *apple*) need_environment newest --file "$root/environment.yml" ;; esac
  case $* in *style* | *apple*) need_environment checkers zig=0.15 actionlint ;; esac
}

# run_every_test PRESET [CTEST OPTIONS]: a test that leaves anything out has failed.
run_every_test() {
  run_tests "$@"
  if grep -E '\[  SKIPPED \]|^Left out|must come from ./workshop with' \
    "$(build_folder "$1")/Testing/Temporary/LastTest.log"; then
    echo "Those were skipped, and here none may be." >&2
    return 1
  fi
}

# start_every_service PRESET
start_every_service() {
  build_with "$1" unblock
  bin=$(build_folder "$1")/bin
  start_services postgres pgbouncer rabbitmq
}

part_debian() {
  configure_afresh strict
  build_with strict all
  start_every_service strict
  run_every_test strict
}

# The slides are Marp's work, so one browser is enough for them.
part_browser() {
  local named
  build_with strict steps
  bin=$(build_folder strict)/bin
  named=$(ninja -C "$bin/.." -t targets all | sed -n 's|^bin/\(.*\): .*|\1|p' |
    grep -rohwFf - --include='*.js' tools/browser tools/book | sort -u)
  # shellcheck disable=SC2086 # Each name is one word.
  build_with strict $named
  command_slides
  UNBLOCK_PROGRAMS=$bin node --test tools/browser/*.test.js
  UNBLOCK_BROWSER=firefox UNBLOCK_PROGRAMS=$bin node --test tools/browser/{replay,search}.test.js
  test_book
}

# conda-forge has no rabbitmq-c. It is plain C, so the system's is lent, and nothing else.
# Between them, the loop's wrong answers use every way in which a check can detect a fault.
part_newest() {
  local lent=$newest/lent
  mkdir -p "$lent"
  ln -sf /usr/include/amqp*.h /usr/include/rabbitmq-c /usr/lib/*/librabbitmq.so* "$lent"
  export CONDA_PREFIX=$newest PATH=$newest/bin:$PATH CXX=$newest/bin/c++
  LDFLAGS="$LDFLAGS -Wl,--allow-shlib-undefined" configure_afresh asan -DUNBLOCK_MAY_LACK=cmark \
    -DRABBITMQ_INCLUDE="$lent" -DRABBITMQ_LIBRARY="$lent/librabbitmq.so" -Werror=deprecated
  start_every_service asan
  run_every_test asan --label-exclude "$left_to_all|^benchmarks"
  run_every_test asan --tests-regex '^check_loop_wrong'
  build_with asan bench_tasks # Only here is there Cobalt, but sanitized, a round takes many minutes.
  build_with asan judge check_3_1
  UNBLOCK_BUILT=1 "$bin/judge" "$root" check 3.1 --solution
}

# As on a Mac. The system's GoogleTest was built for another C++ library, so the suites that run the
# programs and the pitfalls from outside are the strict build's.
part_libcxx() {
  local program programs suites pitfalls aggregators=(step01_blocking step06_reactor lab_coroutines)
  programs=$(build_folder libcxx)/bin suites=$(build_folder strict)/tests
  CXX=clang++-19 configure_afresh libcxx
  run_every_test libcxx --tests-regex '^check_([0-9]_[0-9]|loop|chat|runtime)_solution$|^check_loop_wrong'
  mapfile -t pitfalls < <(basename -s .cpp step*/pitfalls/*.cpp)
  build_with libcxx steps unblock "${aggregators[@]}" "${pitfalls[@]/#/pitfall_}"
  build_with strict course_tests contract_tests
  UNBLOCK_PROGRAMS=$programs "$suites/course_tests" --gtest_brief=1 --gtest_filter='Pitfalls.*'
  "$programs/unblock" race --slow 0.1 >/dev/null
  for program in "${aggregators[@]}"; do
    AGGREGATOR=$programs/$program "$suites/contract_tests" --gtest_brief=1
  done
}

part_tsan() {
  CXX=clang++-19 configure_afresh tsan
  run_every_test tsan --label-regex '^threads$'
}
