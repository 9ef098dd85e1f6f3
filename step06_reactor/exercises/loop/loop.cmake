# The exercise "loop": the aggregator on an answer, and more proofs of its checks.
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(step "${UNBLOCK_ROOT}/step06_reactor")

# Step 6's own files, compiled against the reactor.hpp that passes each call on to an answer.
set(files aggregator.cpp fetch.cpp fetcher.cpp record.cpp socket.cpp)
list(TRANSFORM files PREPEND "${step}/")
add_library(loop_aggregator STATIC ${files})
target_include_directories(loop_aggregator PUBLIC "${step}")
target_link_libraries(loop_aggregator PUBLIC unblock_any_loop unblock_app)
set_target_properties(loop_aggregator PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(loop_main OBJECT "${here}/main.cpp")
target_link_libraries(loop_main PUBLIC loop_aggregator unblock_traced_poll)
keep_lines(loop_aggregator loop_main)
add_answer_program(loop loop loop_main)
if(TARGET loop_solution AND COMMAND add_contract_test AND NOT UNBLOCK_SANITIZE)
  add_contract_test(loop_solution)
endif()

# The answer to each stage has only the members so far, and fails the first check that is new to it.
set(stage 0)
foreach(next "sleeps in poll" "sleeps until a timer" "neither runs nor" "lets a callback unwatch"
             "reports hang ups")
  math(EXPR stage "${stage} + 1")
  prove_answer(loop ${stage} "${here}/spoilers/${stage}.hpp" SAYS "FAILED .*${next}")
endforeach()
# libc++'s map survives being re-entered, so there this one passes stage 7 too.
prove_answer(loop 6 "${here}/spoilers/6.hpp" SAYS "ok +mixes in rough weather")
prove_answer(loop other_design "${here}/spoilers/other_design.hpp")
prove_answer(loop same_names "${here}/spoilers/same_names.hpp")
if(TARGET check_loop_other_design)
  prove(check_loop_oversleeps COMMAND check_loop_other_design 3 SAYS "MISSED +does not sleep when")
endif()

# Step 6's reactor has to keep the same promises.
prove_answer(loop ours "${here}/spoilers/ours.cpp" STRICT)
if(TARGET check_loop_ours)
  target_link_libraries(check_loop_ours PRIVATE unblock::reactor)
endif()
