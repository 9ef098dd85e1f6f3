find_path(uring_INCLUDE_DIR liburing.h)
if(uring_INCLUDE_DIR) # Older ones than 2.3 lack this flag.
  file(STRINGS "${uring_INCLUDE_DIR}/liburing/io_uring.h" is_recent REGEX IORING_SETUP_DEFER_TASKRUN)
endif()
if(NOT is_recent)
  leave_out("the completions lab" "liburing 2.3 or later")
  return()
endif()
find_c_library(uring liburing.h)

add_aggregator_lab(completions fetch.cpp io.cpp ring.cpp LIBRARIES lab_task_search unblock::uring)
add_demo(read_file lab_completions_parts)
add_pitfall(lent_buffer unblock::uring)
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__cpp_lib_jthread version HAS_STOP_TOKEN)
add_unit_tests(lab_completions_tests SOURCES tests/ring_test.cpp
  LIBRARIES lab_completions_parts unblock_course)

# Many containers forbid io_uring, and that is no fault of the course's.
get_directory_property(tests TESTS)
set_property(TEST ${tests} APPEND PROPERTY SKIP_REGULAR_EXPRESSION "this system refuses io_uring")
