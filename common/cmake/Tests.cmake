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
    mark_threaded(${name})
  endif()
  if(arg_LIBRARIES MATCHES "unblock_course|_rig")
    set_property(DIRECTORY APPEND PROPERTY TESTS_OF_PROGRAMS ${name})
  endif()
  cmake_language(DEFER CALL assign_to_folder)
endfunction()

# mark_threaded(TEST) has it run under ThreadSanitizer too.
function(mark_threaded test)
  set_property(TEST ${test} APPEND PROPERTY LABELS threads)
endfunction()

# test_needs(TESTS target...): ./workshop test builds the programs that a test's command and environment
# name, and nothing else. This names more.
function(test_needs tests)
  list(TRANSFORM ARGN PREPEND UNBLOCK_NEEDS=)
  set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT ${ARGN})
endfunction()

# assign_to_folder([FOLDER]) labels the tests declared since its last call as FOLDER's, by default this
# one's. Those in TESTS_OF_PROGRAMS are taken to need all the programs that were declared with them.
function(assign_to_folder)
  file(RELATIVE_PATH folder "${UNBLOCK_ROOT}" "${CMAKE_CURRENT_SOURCE_DIR}")
  if(ARGN)
    set(folder ${ARGN})
  endif()
  get_directory_property(tests TESTS)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  get_directory_property(inner_folders SUBDIRECTORIES)
  if(folder) # At the top, they are the whole course.
    foreach(inner ${inner_folders})
      get_directory_property(inner_targets DIRECTORY "${inner}" BUILDSYSTEM_TARGETS)
      list(APPEND targets ${inner_targets})
    endforeach()
  endif()
  get_directory_property(assigned ASSIGNED)
  set_property(DIRECTORY PROPERTY ASSIGNED ${tests} ${targets})
  list(REMOVE_ITEM tests "" ${assigned})
  list(REMOVE_ITEM targets "" ${assigned})
  set_property(TEST ${tests} APPEND PROPERTY LABELS in/${folder})

  if(UNBLOCK_SANITIZE)
    list(FILTER targets EXCLUDE REGEX "^pitfall_")
  endif()
  get_directory_property(tests_of_programs TESTS_OF_PROGRAMS)
  set_property(DIRECTORY PROPERTY TESTS_OF_PROGRAMS "")
  foreach(target ${targets})
    get_target_property(place ${target} RUNTIME_OUTPUT_DIRECTORY)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL EXECUTABLE AND place MATCHES "/bin$")
      test_needs("${tests_of_programs}" ${target})
    endif()
  endforeach()
endfunction()

# needs_services(TEST...) marks tests that run only beside `./workshop with`. They take turns, since
# one may kill the broker, and so are started early. They count as skipped without it.
function(needs_services)
  foreach(test ${ARGN})
    if(NOT TEST ${test})
      continue()
    endif()
    test_needs(${test} unblock) # It finds the servers their ports.
    set_property(TEST ${test} APPEND PROPERTY LABELS services)
    set_tests_properties(${test} PROPERTIES RESOURCE_LOCK services COST 500
      SKIP_REGULAR_EXPRESSION "(must come from|it needs) ./workshop with;Left out a command")
  endforeach()
endfunction()
