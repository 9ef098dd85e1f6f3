# How an exercise's checks are built, and proved. docs/developing.md describes its files.
# No rule here names a learner's answer: the judge compiles that, by a recipe.

# add_answer(NAME FILE library...) is the one way to build a program on an answer. A header goes
# between its exercise's task.hpp and adapter.hpp. If FILE is "", it stands for the learner's, and
# the result is exercises/NAME.recipe: the commands that would have been run, for the judge to follow.
function(add_answer name file)
  string(REGEX REPLACE "/(spoilers/)?[^/]*$" "" folder "${file}")
  set(text "#include \"${file}\"\n")
  if(file MATCHES "[.]hpp$")
    set(text "#include \"${folder}/task.hpp\"\n${text}#include \"${folder}/adapter.hpp\"\n")
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/answers/${name}/answer.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "${text}" @ONLY)
  if(UNBLOCK_LINT AND file MATCHES "[.]cpp$") # The analyser looks only at a unit's main file.
    set(source "${file}")
  endif()
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_include_directories(${name} PRIVATE "${UNBLOCK_ROOT}/tools/rig")
  if(file MATCHES "[.]hpp$")
    target_include_directories(${name} PRIVATE "${folder}")
  endif()
  set(link sh "${UNBLOCK_ROOT}/tools/rig/link_apart.sh" "${CMAKE_NM}" "${CMAKE_OBJCOPY}")
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_LINKER_LAUNCHER "${link}")
  if(NOT file)
    set(record sh "${UNBLOCK_ROOT}/tools/judge/record.sh")
    set_target_properties(${name} PROPERTIES
      CXX_COMPILER_LAUNCHER "${record}" CXX_LINKER_LAUNCHER "${record};${link}" SUFFIX .recipe
      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/exercises" EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()

# add_answer_program(EXERCISE NAME library...): one of the libraries has main(). The judge builds it
# on the learner's answer as NAME_mine, and it is built here on ours as NAME_solution.
function(add_answer_program exercise name)
  add_answer(${name}_mine "" ${ARGN})
  add_dependencies(lessons ${name}_mine)
  get_target_property(solution check_${exercise} SOLUTION)
  if(EXISTS "${solution}")
    add_answer(${name}_solution "${solution}" ${ARGN})
    set_target_properties(${name}_solution PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()

# prove(TEST COMMAND word... [SAYS regex] [ENVIRONMENT setting...]): the command succeeds, or else
# says that. All but a solution's are proofs of the checks, and not of the course.
function(prove test)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" SAYS "COMMAND;ENVIRONMENT")
  add_test(NAME ${test} COMMAND ${arg_COMMAND})
  set_tests_properties(${test} PROPERTIES LABELS exercises TIMEOUT 120 ENVIRONMENT "${arg_ENVIRONMENT}")
  if(arg_SAYS)
    set_tests_properties(${test} PROPERTIES PASS_REGULAR_EXPRESSION "${arg_SAYS}")
  endif()
  if(NOT test MATCHES "_solution$")
    set_property(TEST ${test} APPEND PROPERTY LABELS wrong_answers)
  endif()
endfunction()

# prove_answer(EXERCISE NAME FILE [STRICT] [SAYS regex] [ENVIRONMENT setting...]) builds and proves
# check_EXERCISE_NAME, unless FILE is withheld. If it is STRICT, it must meet every challenge too.
function(prove_answer exercise name file)
  if(NOT EXISTS "${file}")
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 3 arg STRICT "" "")
  set(program check_${exercise}_${name})
  add_answer(${program} "${file}" check_${exercise}_objects)
  get_target_property(precompiled check_${exercise} PRECOMPILE_HEADERS_REUSE_FROM)
  target_precompile_headers(${program} REUSE_FROM ${precompiled})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/exercises")
  set(command ${program})
  if(arg_STRICT)
    list(APPEND command --strict)
  endif()
  prove(${program} COMMAND ${command} ${arg_UNPARSED_ARGUMENTS})
endfunction()

# prove_mutants(PROGRAM FILE...): each "// - SWITCH: COMPLAINT" in those files is a test of PROGRAM,
# with that switch on. Below "// Stage N.", they run only that stage. Below "// Challenges of stage
# N.", the complaint is of a challenge that is missed.
function(prove_mutants program)
  set(mutants "")
  foreach(file ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(STRINGS "${file}" lines REGEX "^// (- |(Stage|Challenges of stage) [0-9]+[.]$)")
    list(APPEND mutants ${lines})
  endforeach()
  if(NOT mutants)
    message(FATAL_ERROR "${program} lists no wrong answer")
  endif()
  set(command ${program})
  set(verdict "FAILED .*")
  set(seeds "")
  foreach(line ${mutants})
    if(line MATCHES "^// Stage ([0-9]+)")
      set(command ${program} ${CMAKE_MATCH_1})
      set(verdict "FAILED .*")
      set(seeds "")
    elseif(line MATCHES "^// Challenges of stage ([0-9]+)")
      set(command ${program} ${CMAKE_MATCH_1})
      set(verdict "MISSED [^\n]*")
      set(seeds 1-2) # The checks come first, and their random crowds take seconds.
    elseif(line MATCHES "^// - ([a-z0-9_]+): (.+)")
      set(test ${program}_${CMAKE_MATCH_1})
      set(mutant COMMAND ${command} SAYS "${verdict}${CMAKE_MATCH_2}"
        ENVIRONMENT BUG=${CMAKE_MATCH_1} SEEDS=${seeds})
      prove(${test} ${mutant})
      if(CMAKE_MATCH_2 STREQUAL "never freed") # Again with no LeakSanitizer, as on a Mac.
        prove(${test}_unaided ${mutant} ASAN_OPTIONS=detect_leaks=0)
      endif()
    else()
      message(FATAL_ERROR "${program} has a line that is no wrong answer: ${line}")
    endif()
  endforeach()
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
# FOLDER/NAME.cmake, if there is one, can call the functions above, whose EXERCISE is NAME with _ for any dot.
function(add_exercise name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "REPLACES;STANDS_ON" "LIBRARIES;OF;FORBIDS;NEEDS;PRECOMPILE")
  string(REPLACE . _ exercise ${name})
  set(checks check_${exercise})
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
    add_answer(${lesson}_mine "" $<TARGET_OBJECTS:${lesson}> ${checks}_rest unblock_app)
    add_dependencies(${lesson}_mine ${lesson})
    add_dependencies(lessons ${lesson}_mine)
    keep_lines(${lesson}_mine)
  endif()
  add_answer(${checks} "" ${checks}_objects)
  set_target_properties(${checks} PROPERTIES SOLUTION "${solution}")
  target_precompile_headers(${checks} REUSE_FROM ${precompiled})
  if(folder MATCHES "^step")
    add_dependencies(lessons ${checks})
  endif()

  prove_answer(${exercise} starter "${here}/starter.${type}" SAYS "FAILED .*is not written yet")
  prove_answer(${exercise} solution "${solution}" STRICT)
  if(TEST ${checks}_solution AND NOT folder MATCHES "^(step|labs/runtime)") # It is a side road's.
    set_property(TEST ${checks}_solution APPEND PROPERTY LABELS slow)
  endif()
  prove_answer(${exercise} wrong "${here}/spoilers/wrong.${type}" ENVIRONMENT SEEDS=1-50)
  if(TARGET ${checks}_wrong)
    file(GLOB lists "${here}/spoilers/wrong*.${type}")
    prove_mutants(${checks}_wrong ${lists})
  endif()
  if(arg_REPLACES) # The linter has already read that file, as a part of the program.
    set_target_properties(${checks}_solution PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
  include("${here}/${name}.cmake" OPTIONAL)
  assign_to_folder(${folder})
endfunction()
