# How tests are built and handed to CTest.

enable_testing() # The exercises' proofs need no GoogleTest.
if(BUILD_TESTING)
  find_package(GTest REQUIRED)
endif()

# add_test_program(NAME SOURCES file... [LIBRARIES target...]) builds a GoogleTest program.
function(add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} unblock_testing GTest::gmock_main)
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  target_precompile_headers(${name} REUSE_FROM unblock_testing)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
endfunction()

# add_unit_tests(NAME SOURCES file... [LIBRARIES target...] [THREADS]) also has CTest run it.
# THREADS marks tests that start threads, which are run again under ThreadSanitizer.
function(add_unit_tests name)
  if(NOT BUILD_TESTING)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "THREADS" "" "SOURCES;LIBRARIES")
  add_test_program(${name} SOURCES ${arg_SOURCES} LIBRARIES ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1
    --gtest_filter=$<IF:${UNBLOCK_IS_SANITIZED},-Pitfall*,*>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
  if(arg_THREADS)
    mark_threaded(${name} ${name})
  endif()
endfunction()

# mark_threaded(TEST TARGET...) has TEST run under ThreadSanitizer too, where it needs TARGETs.
function(mark_threaded test)
  set_property(TEST ${test} APPEND PROPERTY LABELS threads)
  add_dependencies(threaded_tests ${ARGN})
endfunction()
add_custom_target(threaded_tests)

# needs_services(TEST...) marks tests that run only beside `./workshop with`. They take turns, since
# one may kill the broker, and so are started early. They count as skipped without it.
function(needs_services)
  foreach(test ${ARGN})
    if(NOT TEST ${test})
      continue()
    endif()
    set_property(TEST ${test} APPEND PROPERTY LABELS services)
    set_tests_properties(${test} PROPERTIES RESOURCE_LOCK services COST 500
      SKIP_REGULAR_EXPRESSION "(must come from|it needs) ./workshop with;Left out a command")
  endforeach()
endfunction()
