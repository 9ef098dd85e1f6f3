add_common_library(newsroom
  SOURCES answer.cpp newsroom.cpp server.cpp stories.cpp
  PUBLIC unblock_news
  PRIVATE unblock_terminal Boost::headers fmt::fmt Threads::Threads)
