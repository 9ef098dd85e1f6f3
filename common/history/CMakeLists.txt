add_common_library(history
  SOURCES database.cpp history.cpp reader.cpp writer.cpp
  PUBLIC unblock_news
  PRIVATE fmt::fmt SQLite3::SQLite3 unblock_background)

add_common_tests(history_tests THREADS
  SOURCES tests/history_test.cpp LIBRARIES unblock_history SQLite3::SQLite3)
