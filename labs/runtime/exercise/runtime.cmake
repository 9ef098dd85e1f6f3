# The exercise "runtime": the loop that it stands on, programs on an answer, and more proofs.
set(here "${CMAKE_CURRENT_LIST_DIR}")

# What an answer needs. Its Reactor passes each call on to a loop that is chosen when it is linked.
# An answer is one file, so every program on it links what stage 9 calls.
add_library(runtime_base STATIC "${UNBLOCK_ROOT}/tools/rig/loop/our_loop.cpp")
target_link_libraries(runtime_base PRIVATE unblock::reactor
  PUBLIC unblock_any_loop unblock_background unblock_net unblock_news Threads::Threads)
target_include_directories(runtime_base PRIVATE "${UNBLOCK_ROOT}" INTERFACE "${here}" "${UNBLOCK_ROOT}/labs")
add_dependencies(lessons check_runtime)

# These checks of UBSan's double the time that coroutines take to compile. AddressSanitizer still
# catches a null or a wild pointer.
add_library(runtime_check_options INTERFACE)
target_compile_options(runtime_check_options INTERFACE
  -fno-sanitize=null,alignment,pointer-overflow,object-size,nonnull-attribute)

# add_runtime_program(NAME FILE library...): FILE is compiled after an answer, and uses it.
function(add_runtime_program name file)
  add_library(${name}_needs INTERFACE)
  target_compile_definitions(${name}_needs INTERFACE RUNTIME_PROGRAM="${file}")
  target_link_libraries(${name}_needs INTERFACE ${ARGN} runtime_base)
  add_answer_program(runtime ${name} ${name}_needs)
endfunction()

# What each stage ends with. It is not optimised, so that no tail call hides a stack that grows.
foreach(stage 1 2 3 4 5a 5 6 7 10)
  add_runtime_program(runtime_${stage} "${here}/demos/${stage}.hpp")
  target_compile_options(runtime_${stage}_mine PRIVATE -O0)
  if(NOT TARGET runtime_${stage}_solution)
    add_answer(runtime_${stage}_solution "${here}/on_the_library.hpp" runtime_${stage}_needs)
  endif()
  target_compile_options(runtime_${stage}_solution PRIVATE -O0)
  if(EXISTS "${here}/${stage}.md")
    add_lesson(../../labs/runtime/exercise/${stage}.md)
  endif()
endforeach()
add_runtime_program(runtime_8 "${here}/demos/chat.hpp" unblock_app)

# Stage 9's is the aggregator.
add_library(runtime_search STATIC "${UNBLOCK_ROOT}/step06_reactor/record.cpp")
target_include_directories(runtime_search PUBLIC "${UNBLOCK_ROOT}")
target_link_libraries(runtime_search PUBLIC unblock_app runtime_base INTERFACE unblock_traced_poll)
# On an answer that stops short of that stage, only the first error says anything.
target_compile_options(runtime_search INTERFACE -Wfatal-errors)
set_target_properties(runtime_search PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_runtime_program(runtime "${here}/demos/aggregator.hpp" runtime_search)
keep_lines(runtime_search runtime_mine)
if(TARGET runtime_solution)
  keep_lines(runtime_solution)
endif()
if(TARGET runtime_solution AND COMMAND add_contract_test AND NOT UNBLOCK_SANITIZE)
  add_contract_test(runtime_solution)
endif()

# The answer to each stage passes those so far, and is told that the next is not written.
set(stage 0)
foreach(next "wakes the longest" "owns its descriptor" "runs its body" "says when a stop"
             "keeps its order" "sleeps while another" "greets a client" "fetches a feed")
  math(EXPR stage "${stage} + 1")
  prove_answer(runtime ${stage} "${here}/spoilers/${stage}.hpp" SAYS "FAILED +${next}.*is not written yet")
endforeach()

# Only the solution meets all of stage 8's crowds, to save time.
set(fewer_crowds ENVIRONMENT SEEDS=1-100)
prove_answer(runtime other_design "${here}/spoilers/other_design.hpp" ${fewer_crowds})
prove_answer(runtime ours "${here}/spoilers/ours.hpp" STRICT ${fewer_crowds})

# The solution on two right answers to the loop exercise. All three have been compiled already.
foreach(loop same_names other_design)
  if(TARGET check_runtime_solution AND TARGET check_loop_${loop} AND NOT UNBLOCK_LINT AND NOT UNBLOCK_SANITIZE)
    set(program check_runtime_on_loop_${loop})
    add_executable(${program} $<TARGET_OBJECTS:check_runtime_solution> $<TARGET_OBJECTS:check_loop_${loop}>)
    add_dependencies(${program} check_runtime_solution check_loop_${loop})
    target_link_libraries(${program} PRIVATE check_runtime_objects)
    get_target_property(link check_runtime_solution CXX_LINKER_LAUNCHER)
    set_target_properties(${program} PROPERTIES LINKER_LANGUAGE CXX CXX_LINKER_LAUNCHER "${link}"
      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/exercises")
    prove(${program} COMMAND ${program} ${fewer_crowds})
  endif()
endforeach()
