# The whole course. Each step also builds alone: cmake -S step03_loop -B out
cmake_minimum_required(VERSION 3.22)
project(unblock VERSION 0.1.0 LANGUAGES CXX)

set(UNBLOCK_WHOLE_COURSE ON)
include(common/cmake/Course.cmake)
