# The exercise "runtime": the loop that it stands on, programs on an answer, and more proofs.
set(loop "${UNBLOCK_ROOT}/step06_reactor/exercises/loop")

# What an answer needs. Its Reactor passes each call on to a loop that is chosen when it is linked.
add_library(runtime_base STATIC "${here}/our_loop.cpp")
target_link_libraries(runtime_base PUBLIC unblock_net unblock_trace Threads::Threads
  PRIVATE unblock::reactor)
target_include_directories(runtime_base PRIVATE "${UNBLOCK_ROOT}"
  INTERFACE "${here}" "${loop}/aggregator" "${UNBLOCK_ROOT}/labs")

# add_runtime_program(NAME FILE library...): FILE is compiled after an answer, and uses it. The judge
# builds that on the learner's as NAME_mine, and it is built here on ours as NAME_solution.
function(add_runtime_program name file)
  add_library(${name}_needs INTERFACE)
  target_compile_definitions(${name}_needs INTERFACE RUNTIME_PROGRAM="${file}")
  target_link_libraries(${name}_needs INTERFACE ${ARGN} runtime_base)
  add_answer_program(${name} ${name}_needs)
  add_dependencies(lessons ${name}_mine)
endfunction()

include("${here}/checks/network/network.cmake")
add_dependencies(lessons check_runtime)

include("${here}/stage8.cmake" OPTIONAL)
include("${here}/stage9.cmake" OPTIONAL)
