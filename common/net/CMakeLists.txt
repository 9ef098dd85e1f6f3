add_common_library(net SOURCES address.cpp error.cpp pipe.cpp)
