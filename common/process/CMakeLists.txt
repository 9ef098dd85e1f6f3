add_common_library(process SOURCES handle.cpp process.cpp scratch_folder.cpp PUBLIC unblock_net)

add_common_tests(process_tests
  SOURCES tests/process_test.cpp LIBRARIES unblock_process)
add_common_tests(handle_tests
  SOURCES tests/handle_test.cpp LIBRARIES unblock_process)
