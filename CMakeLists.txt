# The whole course. Each step also builds alone: cmake -S step03_loop -B out
cmake_minimum_required(VERSION 3.22)
project(unblock VERSION 0.1.0 LANGUAGES CXX)

if(NOT PROJECT_IS_TOP_LEVEL) # Inside another project, only the reactor is of any use.
  add_subdirectory(step06_reactor/reactor)
  return()
endif()

set(UNBLOCK_WHOLE_COURSE ON)
include(common/cmake/Course.cmake)

add_subdirectory(tools)
add_subdirectory(step01_blocking)
add_subdirectory(step02_nonblocking)
add_subdirectory(step03_loop)
add_subdirectory(step04_callbacks)
add_subdirectory(step05_errors)
add_subdirectory(step06_reactor)
add_subdirectory(labs)
if(TARGET unblock_exercise)
  add_subdirectory(tools/judge) # With the exercises, which use both the steps and the labs.
endif()
add_lesson(README.md)
add_dependencies(lessons_and_proofs steps unblock)
if(BUILD_TESTING)
  add_subdirectory(benchmarks)
endif()
option(UNBLOCK_FUZZ "Build the fuzzers, which need clang++" OFF)
if(UNBLOCK_FUZZ)
  add_subdirectory(tools/fuzz)
endif()
include(common/cmake/Package.cmake)
