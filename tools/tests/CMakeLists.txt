# Tests of the course as a whole, which run its programs and read its files.
add_unit_tests(unblock_tests SOURCES unblock_test.cpp LIBRARIES unblock_course unblock_runner)

# A sanitizer would find nothing more in these.
if(NOT UNBLOCK_SANITIZE)
  add_unit_tests(course_tests SOURCES doctor_test.cpp labs_test.cpp library_test.cpp
    pitfalls_test.cpp portability_test.cpp signals_test.cpp steps_test.cpp
    ../rig/exercise/sanitizer_report.cpp
    LIBRARIES unblock_course unblock_runner)
  target_compile_definitions(course_tests PRIVATE UNBLOCK_VERSION="${PROJECT_VERSION}")
  target_include_directories(course_tests PRIVATE ../rig)
  add_unit_tests(workshop_tests SOURCES building_test.cpp judge_test.cpp workshop_test.cpp
    LIBRARIES unblock_course)
  # They build, so start them first.
  set_tests_properties(course_tests workshop_tests PROPERTIES TIMEOUT 900 COST 1000)
endif()
