# What tests share.
add_library(unblock_testing INTERFACE)
target_link_libraries(unblock_testing INTERFACE GTest::gmock Threads::Threads)
