add_common_library(terminal SOURCES terminal.cpp PRIVATE Boost::headers fmt::fmt)
