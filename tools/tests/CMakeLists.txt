# Tests of the course as a whole, which run its programs and read its files.
add_unit_tests(unblock_tests SOURCES unblock_test.cpp LIBRARIES unblock_course unblock_runner)
test_needs(unblock_tests steps unblock)
if(UNBLOCK_SANITIZE) # It would find nothing more in the rest.
  return()
endif()

add_unit_tests(course_tests LIBRARIES unblock_course unblock_runner
  SOURCES doctor_test.cpp includes_test.cpp pitfalls_test.cpp portability_test.cpp signals_test.cpp
          steps_test.cpp ../rig/exercise/sanitizer_report.cpp)
target_include_directories(course_tests PRIVATE ../rig)

add_unit_tests(workshop_tests LIBRARIES unblock_course
  SOURCES building_test.cpp command_line_test.cpp judge_test.cpp workshop_test.cpp)

# These compile a great deal, or wait out limits, so only --all runs them.
add_unit_tests(thorough_tests LIBRARIES unblock_course unblock_runner
  SOURCES alone_test.cpp complaints_test.cpp export_test.cpp library_test.cpp)
target_compile_definitions(thorough_tests PRIVATE UNBLOCK_VERSION="${PROJECT_VERSION}")
set_tests_properties(thorough_tests PROPERTIES LABELS thorough)
test_needs(thorough_tests check_3_1_wrong check_4_1_wrong)

add_unit_tests(slow_judge_tests LIBRARIES unblock_course SOURCES judge_slow_test.cpp marking_test.cpp)
set_tests_properties(slow_judge_tests PROPERTIES LABELS thorough TIMEOUT 900 COST 1000)
test_needs(slow_judge_tests lessons check_pages)

test_needs("course_tests;workshop_tests;thorough_tests" lessons steps unblock unblock_runtime)
set_tests_properties(workshop_tests thorough_tests PROPERTIES TIMEOUT 900 COST 1000) # Start them first.
