# add_exercise(M [REPLACES file]) builds the checks of exercises/M. An exercise that replaces one of
# the step's files has that file for its solution, and also runs as the program STEP_mine.
#
# The learner's mine.cpp is in no default target, and no rule names it, so nothing that they do to
# it can break another build.
function(add_exercise number)
  if(NOT TARGET unblock_exercise)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "REPLACES" "")
  string(SUBSTRING ${PROJECT_NAME} 5 1 step)
  set(name check_${step}_${number})
  set(folder "${PROJECT_SOURCE_DIR}/exercises/${number}")

  # The replaced file is left out altogether, or an empty answer would link against it, and pass.
  set(rest $<TARGET_OBJECTS:${PROJECT_NAME}_parts>)
  set(solution "${folder}/spoilers/solution.cpp")
  if(arg_REPLACES)
    set(rest $<FILTER:${rest},EXCLUDE,/${arg_REPLACES}[.]o$>)
    set(solution ${arg_REPLACES})
  endif()
  set(starter "${folder}/starter.cpp")
  file(GLOB more_wrong CONFIGURE_DEPENDS "${folder}/spoilers/wrong_*.cpp")
  foreach(file "${folder}/spoilers/wrong.cpp" ${more_wrong}) # Every exercise must have the first.
    get_filename_component(answer "${file}" NAME_WE)
    set(${answer} "${file}")
    list(APPEND wrong_answers ${answer})
  endforeach()
  set(mine "${CMAKE_CURRENT_BINARY_DIR}/mine_${number}.cpp")
  file(CONFIGURE OUTPUT "${mine}" CONTENT "#include \"${folder}/mine.cpp\"\n")

  add_library(${name} OBJECT "${folder}/check.cpp")
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}" "${folder}")
  target_link_libraries(${name} PUBLIC unblock_exercise)
  target_precompile_headers(${name} REUSE_FROM unblock_exercise)
  add_dependencies(${name} ${PROJECT_NAME}_parts)
  add_dependencies(lessons ${name})

  foreach(answer mine solution starter ${wrong_answers})
    add_executable(${name}_${answer} "${${answer}}" ${rest})
    target_link_libraries(${name}_${answer} PRIVATE ${name})
    set_target_properties(${name}_${answer} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/exercises")
  endforeach()
  set(learners ${name}_mine)
  if(arg_REPLACES)
    add_executable(${PROJECT_NAME}_mine main.cpp "${mine}" ${rest})
    target_include_directories(${PROJECT_NAME}_mine PRIVATE "${PROJECT_SOURCE_DIR}")
    target_link_libraries(${PROJECT_NAME}_mine PRIVATE unblock_app)
    list(APPEND learners ${PROJECT_NAME}_mine)
    # The linter has already read that file, as a part of the step.
    set_target_properties(${name}_solution PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
  set_target_properties(${learners} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)

  foreach(answer solution starter ${wrong_answers})
    target_precompile_headers(${name}_${answer} REUSE_FROM unblock_exercise)
    add_test(NAME ${name}_${answer} COMMAND ${name}_${answer})
    set_tests_properties(${name}_${answer} PROPERTIES LABELS exercises TIMEOUT 60)
  endforeach()
  set_tests_properties(${name}_starter PROPERTIES PASS_REGULAR_EXPRESSION "is not written yet")
  # A wrong answer's file says which check is to catch it.
  foreach(answer ${wrong_answers})
    file(STRINGS "${${answer}}" catcher REGEX "^// Fails: ")
    string(REPLACE "// Fails: " "FAILED +" catcher "${catcher}")
    set_tests_properties(${name}_${answer} PROPERTIES PASS_REGULAR_EXPRESSION "${catcher}")
  endforeach()
endfunction()
