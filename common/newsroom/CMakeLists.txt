add_common_library(newsroom
  SOURCES answer.cpp newsroom.cpp server.cpp stories.cpp
  PUBLIC unblock_news
  PRIVATE unblock_terminal Boost::headers fmt::fmt Threads::Threads)

add_common_tests(newsroom_tests
  SOURCES tests/newsroom_test.cpp LIBRARIES unblock_newsroom)
