cmake_minimum_required(VERSION 3.22)
project(step04_callbacks LANGUAGES CXX)
include(../common/cmake/Course.cmake)

add_step(fetch.cpp fetcher.cpp loop.cpp record.cpp socket.cpp)
add_step_tests(tests/fetch_test.cpp)
add_pitfall(too_early step04_callbacks_parts)
add_pitfall(catches_nothing step04_callbacks_parts)
