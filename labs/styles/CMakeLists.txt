add_executable(lab_threads threads.cpp)
target_include_directories(lab_threads PRIVATE "${UNBLOCK_ROOT}")
target_link_libraries(lab_threads PRIVATE step01_blocking_parts)
add_lesson(README.md)
