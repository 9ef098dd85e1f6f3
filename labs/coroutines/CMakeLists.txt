add_aggregator_lab(coroutines aggregator.cpp LIBRARIES lab_search_run)
add_pitfall(dead_captures lab_coroutines_parts SANITIZE address)
add_unit_tests(lab_coroutines_tests THREADS SOURCES tests/runtime_test.cpp tests/waits_test.cpp
  LIBRARIES lab_coroutines_parts unblock_course)

# The same tests of the runtime, with a right answer to the loop exercise for its "reactor.hpp".
set(loop "${UNBLOCK_ROOT}/step06_reactor/exercises/loop")
if(BUILD_TESTING AND NOT UNBLOCK_SANITIZE AND EXISTS "${loop}/spoilers/other_design.hpp")
  file(CONFIGURE OUTPUT answer/reactor.hpp CONTENT "#include \"${loop}/spoilers/other_design.hpp\"\n")
  set(tests runtime_on_an_answer_tests)
  add_unit_tests(${tests} SOURCES tests/runtime_test.cpp LIBRARIES unblock_app unblock_course)
  target_include_directories(${tests} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/answer" "${loop}" ..)
  set_target_properties(${tests} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
