# The exercise "runtime": the loop that it stands on, programs on an answer, and more proofs.
set(loop "${UNBLOCK_ROOT}/step06_reactor/exercises/loop")

# What an answer needs. Its Reactor passes each call on to a loop that is chosen when it is linked.
# An answer is one file, so every program on it links what stage 9 calls.
add_library(runtime_base STATIC "${here}/our_loop.cpp")
target_link_libraries(runtime_base PRIVATE unblock::reactor
  PUBLIC unblock_background unblock_net unblock_news unblock_trace Threads::Threads)
target_include_directories(runtime_base PRIVATE "${UNBLOCK_ROOT}"
  INTERFACE "${here}" "${loop}/aggregator" "${UNBLOCK_ROOT}/labs")

# These checks of UBSan's double the time that coroutines take to compile. AddressSanitizer still
# catches a null or a wild pointer.
add_library(runtime_check_options INTERFACE)
target_compile_options(runtime_check_options INTERFACE
  -fno-sanitize=null,alignment,pointer-overflow,object-size,nonnull-attribute)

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

# What each stage ends with. It is not optimised, so that no tail call hides a stack that grows.
foreach(stage 1 2 3 4 5a 5 6 7 10)
  add_runtime_program(runtime_${stage} "${here}/demos/${stage}.hpp")
  target_compile_options(runtime_${stage}_mine PRIVATE -O0)
  if(TARGET runtime_${stage}_solution)
    target_compile_options(runtime_${stage}_solution PRIVATE -O0)
    if(NOT stage STREQUAL 5a)
      add_lesson(../../${folder}/${stage}.md)
    endif()
  endif()
endforeach()

# The answer to each stage passes those so far, and is told that the next is not written.
set(stage 0)
foreach(next "wakes the longest" "owns its descriptor" "runs its body" "says when a stop"
             "keeps its order" "sleeps while another")
  math(EXPR stage "${stage} + 1")
  prove_answer(${stage} "${here}/spoilers/${stage}.hpp" "${next}.*is not written yet")
endforeach()
prove_answer(other_design "${here}/spoilers/other_design.hpp")
if(TARGET check_runtime_solution)
  add_dependencies(lessons_and_proofs check_runtime_solution)
endif()

# The solution on each right answer to the loop exercise. Both have been compiled already.
foreach(design solution other_design)
  if(TARGET check_runtime_solution AND TARGET check_loop_${design}
     AND NOT UNBLOCK_LINT AND NOT UNBLOCK_SANITIZE)
    set(program check_runtime_on_loop_${design})
    add_executable(${program}
      $<TARGET_OBJECTS:check_runtime_solution> $<TARGET_OBJECTS:check_loop_${design}>)
    add_dependencies(${program} check_runtime_solution check_loop_${design})
    target_link_libraries(${program} PRIVATE check_runtime_objects)
    set_target_properties(${program} PROPERTIES
      LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/exercises")
    prove(${program} ${program})
  endif()
endforeach()
foreach(name other_design wrong on_loop_solution on_loop_other_design)
  if(TEST check_runtime_${name}) # Fewer of stage 8's crowds, to save time.
    set_tests_properties(check_runtime_${name} PROPERTIES ENVIRONMENT SEEDS=1-250)
  endif()
endforeach()

include("${here}/stage8.cmake")
include("${here}/stage9.cmake")
