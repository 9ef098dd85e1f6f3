add_common_library(terminal SOURCES colour.cpp text.cpp PRIVATE Boost::headers fmt::fmt)

add_common_tests(terminal_tests SOURCES tests/text_test.cpp LIBRARIES unblock_terminal)
