# What the promises, coroutines and fibers labs have in common.
add_library(lab_search_run STATIC search_run.cpp)
target_link_libraries(lab_search_run PUBLIC lab_base)
keep_lines(lab_search_run)

add_executable(lab_threads threads.cpp)
target_include_directories(lab_threads PRIVATE "${UNBLOCK_ROOT}")
target_link_libraries(lab_threads PRIVATE step01_blocking_parts)
add_lesson(README.md)
