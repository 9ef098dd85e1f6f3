cmake_minimum_required(VERSION 3.22)
project(step06_reactor LANGUAGES CXX)
include(../common/cmake/Course.cmake)

add_step(aggregator.cpp fetch.cpp fetcher.cpp poll_poller.cpp poll_timeout.cpp reactor.cpp
         record.cpp socket.cpp timer_heap.cpp)
add_demo(ticks step06_reactor_parts)
add_step_tests(tests/fetch_test.cpp tests/reactor_test.cpp tests/timer_heap_test.cpp)
add_pitfall(late_timers step06_reactor_parts)
add_pitfall(lost_update step06_reactor_parts)
add_exercise(1 REPLACES poll_timeout.cpp)
add_exercise(2)
add_lesson(timers.md)
