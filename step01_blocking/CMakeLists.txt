cmake_minimum_required(VERSION 3.22)
project(step01_blocking LANGUAGES CXX)
include(../common/cmake/Course.cmake)

add_step(fetch.cpp socket.cpp)
add_demo(blocking)
add_step_tests(tests/socket_test.cpp)
add_pitfall(one_read step01_blocking_parts)
add_pitfall(cut_short step01_blocking_parts)
