# Stage 9: the aggregator as a program, and the proofs of its checks.
add_library(runtime_search OBJECT
  "${UNBLOCK_ROOT}/step06_reactor/record.cpp" "${loop}/aggregator/traced_poll.cpp")
target_include_directories(runtime_search PUBLIC "${UNBLOCK_ROOT}")
target_link_libraries(runtime_search PUBLIC unblock_app runtime_base ${CMAKE_DL_LIBS})
# On an answer that stops short of this stage, only the first error says anything.
target_compile_options(runtime_search INTERFACE -Wfatal-errors)
target_sources(runtime_search INTERFACE $<TARGET_OBJECTS:runtime_search>)
set_target_properties(runtime_search PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_runtime_program(runtime "${here}/demos/aggregator.hpp" runtime_search)
keep_lines(runtime_search runtime_mine)
if(TARGET runtime_solution)
  keep_lines(runtime_solution)
endif()
if(TARGET runtime_solution AND COMMAND add_contract_test AND NOT UNBLOCK_SANITIZE)
  add_contract_test(runtime_solution)
endif()

# The wrong fetches stand on our runtime, so they are given this stage's checks alone.
function(prove_fetches)
  set(checks check_runtime_9)
  add_library(${checks}_objects OBJECT "${here}/checks/stage9.cpp")
  target_compile_definitions(${checks}_objects PUBLIC RUNTIME_PROGRAM="${here}/adapter/fetch.hpp")
  target_link_libraries(${checks}_objects PUBLIC unblock_exercise runtime_base runtime_check_options)
  set_target_properties(${checks}_objects PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
  target_precompile_headers(${checks}_objects REUSE_FROM ${precompiled})
  prove_answer(wrong "${here}/spoilers/wrong_fetch.hpp")
endfunction()
prove_fetches()
