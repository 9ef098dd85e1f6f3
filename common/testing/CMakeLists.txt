# Loopback servers, for the tests and for the exercises' checks.
add_library(unblock_rig STATIC certificate.cpp server.cpp wire.cpp)
target_include_directories(unblock_rig PUBLIC "${UNBLOCK_ROOT}/common")
target_compile_options(unblock_rig PRIVATE -O0)
target_link_libraries(unblock_rig
  PUBLIC unblock_http unblock_process Threads::Threads PRIVATE OpenSSL::SSL ZLIB::ZLIB)
if(NOT BUILD_TESTING)
  return()
endif()

# What every GoogleTest program links, and takes its precompiled headers from.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(unblock_testing STATIC "${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp")
set_target_properties(unblock_testing PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(unblock_testing PRIVATE -O0)
target_precompile_headers(unblock_testing PRIVATE <gmock/gmock.h> <filesystem> <chrono> <thread>)
target_link_libraries(unblock_testing PUBLIC unblock_rig GTest::gmock)

# For course.hpp: where the course's files and its built programs are.
add_library(unblock_course INTERFACE)
target_include_directories(unblock_course INTERFACE "${UNBLOCK_ROOT}/common")
target_compile_definitions(unblock_course INTERFACE
  UNBLOCK_IS_SANITIZED=${UNBLOCK_IS_SANITIZED}
  UNBLOCK_ROOT="${UNBLOCK_ROOT}" UNBLOCK_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_test_program(contract_tests
  SOURCES contract/answers_test.cpp contract/failures_test.cpp contract/history_test.cpp
          contract/program.cpp contract/usage_test.cpp
  LIBRARIES unblock_app SQLite3::SQLite3)

# These use up a limit on memory, which a sanitizer could not start in, and macOS does not keep.
if(UNBLOCK_WHOLE_COURSE AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT UNBLOCK_SANITIZE)
  add_test_program(memory_tests SOURCES contract/memory_test.cpp contract/program.cpp
    LIBRARIES unblock_app)
  add_test(NAME memory_tests COMMAND memory_tests --gtest_brief=1)
  set_tests_properties(memory_tests PROPERTIES TIMEOUT 300 LABELS slow
    ENVIRONMENT "AGGREGATOR=$<TARGET_FILE:step06_reactor>")
endif()

# add_contract_test(PROGRAM [option...]) has CTest run that suite on PROGRAM, with those options.
function(add_contract_test program)
  # These have few lines that are not another program's too, so a sanitizer would find no more.
  if(UNBLOCK_SANITIZE AND program MATCHES "step0[234]|step06[a-g]|lab_pollers")
    return()
  endif()
  string(JOIN "" name contract_ ${program} ${ARGN})
  add_test(NAME ${name} COMMAND contract_tests --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300
    ENVIRONMENT "AGGREGATOR=$<TARGET_FILE:${program}>;AGGREGATOR_OPTION=${ARGN}")
  if(program MATCHES "step0[56]")
    mark_threaded(${name})
  endif()
  cmake_language(DEFER CALL assign_to_folder)
endfunction()
