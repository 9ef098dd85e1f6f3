cmake_minimum_required(VERSION 3.22)
project(step05_errors LANGUAGES CXX)
include(../common/cmake/Course.cmake)

add_step(fetch.cpp fetcher.cpp loop.cpp record.cpp socket.cpp)
add_step_tests(tests/fetch_test.cpp)
add_pitfall(both_callbacks step05_errors_parts)
