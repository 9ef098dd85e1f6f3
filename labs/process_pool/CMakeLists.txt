add_executable(lab_pool ledger.cpp main.cpp output_log.cpp pool.cpp)
target_link_libraries(lab_pool PRIVATE lab_children fmt::fmt SQLite3::SQLite3)
add_pitfall(self_registering unblock_history unblock_process SQLite3::SQLite3)
add_lesson(README.md)
add_unit_tests(lab_pool_tests SOURCES tests/pool_test.cpp
  LIBRARIES unblock_course unblock_history SQLite3::SQLite3)
if(BUILD_TESTING) # It mostly waits, so start it early.
  set_tests_properties(lab_pool_tests PROPERTIES COST 500)
endif()
