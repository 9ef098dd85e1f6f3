# One program for each `./workshop bench NAME`.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  leave_out("the benchmarks" benchmark)
  return()
endif()

add_library(unblock_harness STATIC harness/aggregators.cpp harness/harness.cpp harness/table.cpp)
target_include_directories(unblock_harness PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(unblock_harness PRIVATE
  UNBLOCK_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(unblock_harness PRIVATE -O1) # None of it is inside a measurement.
target_link_libraries(unblock_harness PUBLIC unblock_runner fmt::fmt PRIVATE benchmark::benchmark)

# add_benchmark(NAME [SOURCES file...] [LIBRARIES target...] [RUNS target...]) builds NAME.cpp as
# bench_NAME. Its test runs one round, which checks the work and judges no time.
function(add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;RUNS")
  add_executable(bench_${name} ${name}.cpp ${arg_SOURCES})
  target_link_libraries(bench_${name} PRIVATE unblock_harness ${arg_LIBRARIES})
  add_dependencies(bench_${name} steps ${arg_RUNS})
  add_test(NAME bench_${name} COMMAND bench_${name} --rounds 1)
  set_tests_properties(bench_${name} PROPERTIES LABELS benchmarks TIMEOUT 300)
endfunction()

add_benchmark(steps)
add_benchmark(claims)
add_benchmark(feeds LIBRARIES unblock_rig)

add_subdirectory(peers)
add_benchmark(pollers LIBRARIES bench_chain)
if(HAS_EPOLL)
  add_benchmark(peers LIBRARIES bench_contenders RUNS fanouts)
endif()
if(TARGET runtime_base)
  add_subdirectory(yours)
endif()
if(TARGET lab_fibers AND HAS_EPOLL) # It reads memory figures that only Linux has.
  add_benchmark(styles LIBRARIES lab_fibers_parts lab_promises_parts
    RUNS lab_promises lab_coroutines lab_fibers lab_threads)
endif()
if(TARGET lab_server_rig AND HAS_EPOLL)
  add_benchmark(servers LIBRARIES lab_server_rig)
endif()
add_benchmark(pool RUNS lab_pool)
if(TARGET lab_jobs_rig)
  add_benchmark(job_queue LIBRARIES lab_jobs_rig)
endif()
if(TARGET lab_relay)
  add_benchmark(pipelining LIBRARIES lab_relay lab_postgres RUNS lab_pipelining)
endif()
needs_services(bench_job_queue bench_pipelining)
