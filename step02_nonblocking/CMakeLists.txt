cmake_minimum_required(VERSION 3.22)
project(step02_nonblocking LANGUAGES CXX)
include(../common/cmake/Course.cmake)

add_step(fetch.cpp fetcher.cpp socket.cpp)
add_demo(loop_inside)
add_demo(loop_outside)
add_step_tests(tests/fetcher_test.cpp tests/socket_test.cpp)
