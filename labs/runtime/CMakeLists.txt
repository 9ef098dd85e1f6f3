# The library's example and tests, which need the rest of the course. The judge adds the exercise.
add_subdirectory(library)

add_executable(tiny_redis library/example/main.cpp)
target_link_libraries(tiny_redis PRIVATE unblock::runtime)
add_dependencies(lessons tiny_redis)
