add_common_library(trace SOURCES trace.cpp)
