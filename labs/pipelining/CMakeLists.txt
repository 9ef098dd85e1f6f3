if(NOT TARGET lab_postgres)
  leave_out("the pipelining lab" libpq)
  return()
endif()

add_library(lab_relay STATIC relay.cpp)
target_link_libraries(lab_relay PUBLIC lab_base)
add_executable(lab_pipelining main.cpp modes.cpp table.cpp)
target_link_libraries(lab_pipelining PRIVATE
  lab_relay lab_postgres Boost::headers fmt::fmt)

add_pitfall(not_committed lab_postgres)
add_lesson(README.md)
add_unit_tests(lab_relay_tests SOURCES tests/relay_test.cpp LIBRARIES lab_relay)
add_unit_tests(lab_pipelining_tests SOURCES tests/pipelining_test.cpp
  LIBRARIES lab_postgres unblock_course)
needs_services(lab_pipelining_tests labs/pipelining/README.md)
