# Tests of the course as a whole, which run its programs and read its files.
add_library(unblock_course INTERFACE)
target_include_directories(unblock_course INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(unblock_course INTERFACE
  UNBLOCK_IS_SANITIZED=${UNBLOCK_IS_SANITIZED}
  UNBLOCK_ROOT="${UNBLOCK_ROOT}" UNBLOCK_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_unit_tests(unblock_tests SOURCES unblock_test.cpp LIBRARIES unblock_course unblock_scoreboard)

# A sanitizer would find nothing more in these.
if(NOT UNBLOCK_SANITIZE)
  add_unit_tests(course_tests SOURCES pages_test.cpp pitfalls_test.cpp steps_test.cpp
    workshop_test.cpp LIBRARIES unblock_course unblock_runner)
endif()
