# The exercise "loop": the aggregator on an answer, and more proofs of its checks.
set(step "${UNBLOCK_ROOT}/step06_reactor")

# Step 6's own files, compiled against aggregator/reactor.hpp.
set(files aggregator.cpp fetch.cpp fetcher.cpp record.cpp socket.cpp)
list(TRANSFORM files PREPEND "${step}/")
add_library(loop_aggregator STATIC ${files})
target_include_directories(loop_aggregator PUBLIC "${here}/aggregator" "${here}" "${step}")
target_link_libraries(loop_aggregator PUBLIC unblock_app ${CMAKE_DL_LIBS})
set_target_properties(loop_aggregator PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(loop_main OBJECT "${here}/aggregator/main.cpp" "${here}/aggregator/traced_poll.cpp")
target_link_libraries(loop_main PUBLIC loop_aggregator)
# It defines poll(), which clang refuses where a fortified <poll.h> has already done so.
target_compile_options(loop_main PRIVATE -O1 -U_FORTIFY_SOURCE)
keep_lines(loop_aggregator loop_main)
add_answer_program(loop loop_main)
if(TARGET loop_solution AND COMMAND add_contract_test AND NOT UNBLOCK_SANITIZE)
  add_contract_test(loop_solution)
endif()

# The answer to each stage has only the members so far, and fails the first check that is new to it.
set(stage 0)
foreach(next "sleeps in poll" "sleeps until a timer" "neither runs nor" "lets a callback unwatch"
             "reports hang ups" "lets captures call")
  math(EXPR stage "${stage} + 1")
  prove_answer(${stage} "${here}/spoilers/${stage}.hpp" "${next}")
endforeach()
if(TARGET check_loop_6) # libc++'s map survives being re-entered, so there it passes stage 7 too.
  set_tests_properties(check_loop_6 PROPERTIES PASS_REGULAR_EXPRESSION "ok +mixes in rough weather")
endif()
prove_answer(other_design "${here}/spoilers/other_design.hpp")

# Step 6's reactor has to keep the same promises.
prove_answer(ours "${here}/spoilers/ours.cpp")
if(TARGET check_loop_ours)
  target_link_libraries(check_loop_ours PRIVATE unblock::reactor)
endif()
