# How an exercise's checks are built, and proved. docs/developing.md describes its files.
# No rule here names a learner's answer: the judge compiles that, by a recipe.

# add_recipe(NAME library...) makes exercises/NAME.recipe: the commands that would compile an answer,
# and link it with those libraries. Building it builds them.
function(add_recipe name)
  file(CONFIGURE OUTPUT answer.cpp CONTENT "")
  add_executable(${name} "${CMAKE_CURRENT_BINARY_DIR}/answer.cpp")
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_include_directories(${name} PRIVATE "${UNBLOCK_ROOT}/tools/rig") # For not_written_yet.hpp.
  set(recorder sh "${UNBLOCK_ROOT}/tools/judge/record.sh")
  set_target_properties(${name} PROPERTIES
    CXX_COMPILER_LAUNCHER "${recorder}" CXX_LINKER_LAUNCHER "${recorder}" UNITY_BUILD OFF
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/exercises" SUFFIX .recipe EXPORT_COMPILE_COMMANDS OFF)
  if(folder MATCHES "^step")
    add_dependencies(lessons ${name})
  endif()
endfunction()

# add_on_answer(PROGRAM FILE library...) builds a program on one of our own answers.
function(add_on_answer program file)
  if(file MATCHES "[.]hpp$")
    file(CONFIGURE OUTPUT ${program}.cpp CONTENT
      "#include \"${here}/task.hpp\"\n#include \"${file}\"\n#include \"${here}/adapter.hpp\"\n" @ONLY)
    set(file "${CMAKE_CURRENT_BINARY_DIR}/${program}.cpp")
  endif()
  add_executable(${program} "${file}")
  target_link_libraries(${program} PRIVATE ${ARGN})
endfunction()

# add_answer_program(NAME library...): one of the libraries has main(). The judge builds it on the
# learner's answer as NAME_mine, and it is built here on ours as NAME_solution.
function(add_answer_program name)
  add_recipe(${name}_mine ${ARGN})
  if(EXISTS "${solution}")
    add_on_answer(${name}_solution "${solution}" ${ARGN})
    set_target_properties(${name}_solution PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()

# prove(TEST PROGRAM [COMPLAINT]): the program passes, or else fails with that regular expression.
function(prove test program)
  add_test(NAME ${test} COMMAND ${program})
  set_tests_properties(${test} PROPERTIES LABELS exercises TIMEOUT 120)
  if(ARGN)
    set_tests_properties(${test} PROPERTIES PASS_REGULAR_EXPRESSION "FAILED .*${ARGN}")
  endif()
endfunction()

# prove_answer(NAME FILE [COMPLAINT]) builds and proves check_EXERCISE_NAME, unless FILE is withheld.
# Each "// - SWITCH: COMPLAINT" in the file is one more test, with that switch on. Below a line
# "// Stage N.", those run only that stage.
function(prove_answer name file)
  if(NOT EXISTS "${file}"
     OR (NOT UNBLOCK_WRONG_ANSWERS AND (ARGN OR name MATCHES "^wrong") AND NOT checks MATCHES loop))
    return()
  endif()
  set(program ${checks}_${name})
  add_on_answer(${program} "${file}" ${checks}_objects)
  target_precompile_headers(${program} REUSE_FROM ${precompiled})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/exercises")
  if(folder MATCHES "^step")
    add_dependencies(lessons_and_proofs ${program})
  endif()
  prove(${program} ${program} ${ARGN})
  if(name MATCHES "^wrong")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(STRINGS "${file}" mutants REGEX "^// (- |Stage [0-9][.]$)")
    if(NOT mutants)
      message(FATAL_ERROR "${file} lists no wrong answer")
    endif()
    set(command ${program})
    foreach(mutant ${mutants})
      if(mutant MATCHES "^// Stage ([0-9])")
        set(command ${program} ${CMAKE_MATCH_1})
        continue()
      endif()
      string(REGEX MATCH "^// - ([a-z0-9_]+): (.+)" mutant "${mutant}")
      prove(${program}_${CMAKE_MATCH_1} "${command}" "${CMAKE_MATCH_2}")
      set_tests_properties(${program}_${CMAKE_MATCH_1} PROPERTIES ENVIRONMENT BUG=${CMAKE_MATCH_1})
      if(CMAKE_MATCH_2 STREQUAL "never freed") # Again with no LeakSanitizer, as on a Mac.
        prove(${program}_${CMAKE_MATCH_1}_unaided ${program} "never freed")
        set_tests_properties(${program}_${CMAKE_MATCH_1}_unaided PROPERTIES
          ENVIRONMENT "BUG=${CMAKE_MATCH_1};ASAN_OPTIONS=detect_leaks=0")
      endif()
    endforeach()
  endif()
endfunction()

# add_library_without(NAME FILE library...) has all of those libraries but that file. With it, an
# empty answer would link against ours, and pass.
function(add_library_without name file)
  if(NOT UNBLOCK_LINT) # The linter links nothing.
    set_source_files_properties("${file}" TARGET_DIRECTORY ${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  get_filename_component(file "${file}" NAME)
  add_library(${name} INTERFACE)
  add_dependencies(${name} ${ARGN})
  foreach(library ${ARGN})
    target_sources(${name} INTERFACE $<FILTER:$<TARGET_OBJECTS:${library}>,EXCLUDE,/${file}[.]o$>)
    target_include_directories(${name} INTERFACE $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
  endforeach()
endfunction()

# add_exercise(NAME FOLDER ...) builds FOLDER's check.cpp and checks/*.cpp, and proves them.
#   LIBRARIES target...           what the checks and an answer are linked with
#   REPLACES file OF target...    that file of the step's is the solution, and an answer takes its place
#   FORBIDS path...               what an answer may not include, besides spoilers and our .cpp files
#   STANDS_ON name                the judge links the learner's answer to that one, if it is solved
#   NEEDS lab...                  it is left out if one of those is
#   PRECOMPILE header...          in place of the usual ones
# FOLDER/NAME.cmake, if there is one, can call the functions above. ${here} is the folder.
function(add_exercise name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "REPLACES;STANDS_ON" "LIBRARIES;OF;FORBIDS;NEEDS;PRECOMPILE")
  string(REPLACE . _ checks check_${name})
  string(REGEX REPLACE "/exercise.*" "" lesson ${folder})
  set(here "${UNBLOCK_ROOT}/${folder}")
  set(type cpp)
  if(EXISTS "${here}/starter.hpp")
    set(type hpp)
  endif()
  set(solution ${folder}/spoilers/solution.${type})
  if(arg_REPLACES)
    set(solution ${lesson}/${arg_REPLACES})
  endif()
  string(JOIN " " line ${name} ${folder} ${solution} "${arg_STANDS_ON}" ${arg_FORBIDS})
  set_property(GLOBAL APPEND_STRING PROPERTY exercises "${line}\n")
  set(solution "${UNBLOCK_ROOT}/${solution}")
  foreach(lab ${arg_NEEDS})
    file(STRINGS "${CMAKE_BINARY_DIR}/left_out.txt" why REGEX "^${lab} ")
    if(why MATCHES " (.*)")
      file(APPEND "${CMAKE_BINARY_DIR}/left_out.txt" "${checks} ${CMAKE_MATCH_1}\n")
      return()
    endif()
  endforeach()

  file(GLOB sources "${here}/check.cpp" "${here}/checks/*.cpp")
  add_library(${checks}_objects OBJECT ${sources})
  target_include_directories(${checks}_objects PUBLIC "${here}" "${UNBLOCK_ROOT}/${lesson}")
  target_link_libraries(${checks}_objects PUBLIC unblock_exercise ${arg_LIBRARIES})
  if(arg_PRECOMPILE)
    set(precompiled ${checks}_objects)
    target_precompile_headers(${checks}_objects PRIVATE ${arg_PRECOMPILE})
  else()
    set(precompiled unblock_exercise)
    target_precompile_headers(${checks}_objects REUSE_FROM ${precompiled})
  endif()
  if(arg_REPLACES)
    add_library_without(${checks}_rest "${solution}" ${arg_OF})
    target_link_libraries(${checks}_objects PUBLIC ${checks}_rest)
    add_recipe(${lesson}_mine $<TARGET_OBJECTS:${lesson}> ${checks}_rest unblock_app)
    add_dependencies(${lesson}_mine ${lesson})
    keep_lines(${lesson}_mine)
  endif()
  add_recipe(${checks} ${checks}_objects)
  target_precompile_headers(${checks} REUSE_FROM ${precompiled})

  prove_answer(starter "${here}/starter.${type}" "is not written yet")
  prove_answer(solution "${solution}")
  prove_answer(wrong "${here}/spoilers/wrong.${type}")
  if(arg_REPLACES) # The linter has already read that file, as a part of the program.
    set_target_properties(${checks}_solution PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
  include("${here}/${name}.cmake" OPTIONAL)
  assign_to_folder(${folder})
endfunction()
