add_common_library(background SOURCES lookup.cpp pool.cpp PUBLIC unblock_net Threads::Threads)

add_common_tests(background_tests THREADS
  SOURCES tests/lookup_test.cpp tests/pool_test.cpp LIBRARIES unblock_background)
