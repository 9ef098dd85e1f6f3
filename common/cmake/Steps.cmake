# What a step's CMakeLists.txt is written in. Each function takes the step's name from project().

add_custom_target(steps) # The six programs of the race.

# drop_repeated_files(LIST) spares the linter each file that it has seen in an earlier step.
function(drop_repeated_files files)
  foreach(file ${${files}})
    string(REPLACE .cpp .hpp header ${file})
    file(MD5 "${PROJECT_SOURCE_DIR}/${file}" source_sum)
    file(MD5 "${PROJECT_SOURCE_DIR}/${header}" header_sum)
    get_property(is_seen GLOBAL PROPERTY seen_${source_sum}${header_sum})
    set_property(GLOBAL PROPERTY seen_${source_sum}${header_sum} ON)
    if(NOT is_seen)
      list(APPEND fresh ${file})
    endif()
  endforeach()
  set(${files} ${fresh} PARENT_SCOPE)
endfunction()

# add_step(file...) builds main.cpp as the program. The other files become the library
# ${PROJECT_NAME}_parts, which the step's tests, demos and pitfalls can use as well.
function(add_step)
  set(parts ${ARGN})
  if(UNBLOCK_LINT)
    drop_repeated_files(parts)
  endif()
  add_library(${PROJECT_NAME}_parts STATIC ${parts})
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
