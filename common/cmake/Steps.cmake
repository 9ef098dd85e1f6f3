# What a step's CMakeLists.txt is written in. Each function takes the step's name from project().

add_custom_target(steps) # The six programs of the race.

# add_step(file...) builds main.cpp as the program. The other files become the library
# ${PROJECT_NAME}_parts, which the step's tests, demos and pitfalls can use as well.
function(add_step)
  add_library(${PROJECT_NAME}_parts STATIC ${ARGN})
  target_include_directories(${PROJECT_NAME}_parts PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${PROJECT_NAME}_parts PUBLIC unblock_app)
  add_executable(${PROJECT_NAME} main.cpp)
  target_link_libraries(${PROJECT_NAME} PRIVATE ${PROJECT_NAME}_parts)
  keep_lines(${PROJECT_NAME} ${PROJECT_NAME}_parts)
  add_dependencies(steps ${PROJECT_NAME})
  install(TARGETS ${PROJECT_NAME})
  add_lesson(README.md)
  if(COMMAND add_contract_test)
    add_contract_test(${PROJECT_NAME})
  endif()
endfunction()

# add_step_tests(file... [THREADS])
function(add_step_tests)
  add_unit_tests(${PROJECT_NAME}_tests SOURCES ${ARGN} LIBRARIES ${PROJECT_NAME}_parts)
endfunction()
