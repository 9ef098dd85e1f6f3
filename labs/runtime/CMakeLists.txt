# The library's example and tests, which need the rest of the course. The judge adds the exercise.
add_subdirectory(library)

add_executable(tiny_redis library/example/main.cpp)
target_link_libraries(tiny_redis PRIVATE unblock::runtime)
add_dependencies(lessons tiny_redis)

# For what the library promises beyond the exercise, whose checks it passes as check_runtime_ours.
add_unit_tests(runtime_tests THREADS LIBRARIES unblock::runtime lab_base unblock_course
  SOURCES library/tests/queues_test.cpp library/tests/scopes_test.cpp library/tests/sockets_test.cpp
          library/tests/tasks_test.cpp library/tests/threads_test.cpp)
add_unit_tests(tiny_redis_tests SOURCES library/tests/tiny_redis_test.cpp LIBRARIES unblock_course)
if(BUILD_TESTING)
  add_dependencies(tiny_redis_tests tiny_redis)
endif()
