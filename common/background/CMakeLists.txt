add_common_library(background SOURCES lookup.cpp pool.cpp PUBLIC unblock_net Threads::Threads)
