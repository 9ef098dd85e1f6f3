add_aggregator_lab(coroutines aggregator.cpp LIBRARIES lab_search_run)
add_pitfall(dead_captures lab_coroutines_parts SANITIZE address)
add_unit_tests(lab_coroutines_tests THREADS SOURCES tests/runtime_test.cpp tests/waits_test.cpp
  LIBRARIES lab_coroutines_parts unblock_course)

# The same tests of the runtime, with each right answer to the loop exercise for its "reactor.hpp".
set(loops "${UNBLOCK_ROOT}/step06_reactor/exercises/loop")
foreach(loop solution other_design)
  if(NOT BUILD_TESTING OR UNBLOCK_LINT OR NOT EXISTS "${loops}/spoilers/${loop}.hpp")
    continue()
  endif()
  file(CONFIGURE OUTPUT ${loop}/reactor.hpp CONTENT "#include \"${loops}/spoilers/${loop}.hpp\"\n")
  set(tests runtime_on_${loop}_tests)
  add_unit_tests(${tests} SOURCES tests/runtime_test.cpp
    LIBRARIES unblock_app unblock_course)
  target_include_directories(${tests} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${loop}" "${loops}" ..)
  set_target_properties(${tests} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()
