# ./workshop bench --mine. The judge builds the learner's workers, by these recipes.
add_library(bench_on_loop INTERFACE)
target_compile_definitions(bench_on_loop INTERFACE LOOP_PROGRAM="yours/on_loop.hpp")
target_link_libraries(bench_on_loop INTERFACE bench_jobs)
add_answer(bench_loop_mine "" bench_on_loop)

add_library(bench_on_runtime INTERFACE)
target_compile_definitions(bench_on_runtime INTERFACE RUNTIME_PROGRAM="yours/on_runtime.hpp")
target_link_libraries(bench_on_runtime INTERFACE bench_jobs runtime_base)
add_answer(bench_runtime_mine "" bench_on_runtime)
add_answer(bench_both_mine "" bench_on_runtime)

add_executable(bench_our_runtime our_runtime.cpp)
target_include_directories(bench_our_runtime PRIVATE "${UNBLOCK_ROOT}/labs/runtime/library")
target_link_libraries(bench_our_runtime PRIVATE bench_on_runtime)

add_executable(bench_yours main.cpp)
target_link_libraries(bench_yours PRIVATE bench_contenders)
optimise_lightly(bench_yours)
add_dependencies(bench_yours bench_our_runtime)

# One round, with our answers for a learner's.
set(here "${UNBLOCK_ROOT}/step06_reactor/exercises/loop")
if(EXISTS "${here}/spoilers/solution.hpp")
  add_answer(bench_loop_solution "${here}/spoilers/solution.hpp" bench_on_loop)
  add_test(NAME bench_yours COMMAND bench_yours
    $<TARGET_FILE:bench_loop_solution> $<TARGET_FILE:bench_our_runtime> - --rounds 1)
  set_tests_properties(bench_yours PROPERTIES LABELS benchmarks TIMEOUT 300)
endif()
