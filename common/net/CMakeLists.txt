add_common_library(net
  SOURCES address.cpp descriptor_limit.cpp error.cpp listener.cpp pipe.cpp)
