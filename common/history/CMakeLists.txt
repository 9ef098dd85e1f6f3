add_common_library(history
  SOURCES database.cpp history.cpp reader.cpp writer.cpp
  PUBLIC unblock_news
  PRIVATE fmt::fmt SQLite::SQLite3 Threads::Threads)
