cmake_minimum_required(VERSION 3.22)
project(step03_loop LANGUAGES CXX)
include(../common/cmake/Course.cmake)

add_step(fetch.cpp fetcher.cpp loop.cpp record.cpp socket.cpp)
add_step_tests(tests/loop_test.cpp)
add_pitfall(dangling step03_loop_parts SANITIZE address)
add_pitfall(leaking step03_loop_parts)
