add_common_library(terminal SOURCES terminal.cpp PRIVATE Boost::headers fmt::fmt)

add_common_tests(terminal_tests
  SOURCES tests/terminal_test.cpp LIBRARIES unblock_terminal)
