# What a lesson has besides its program. Steps and labs are both written in these.

add_custom_target(lessons) # All that the steps' lessons run, so that they then work offline.

function(needed_by_lesson target)
  if(PROJECT_NAME MATCHES "^step")
    add_dependencies(lessons ${target})
  endif()
endfunction()

# add_demo(NAME [library...]) builds demos/NAME.cpp as demo_NAME.
function(add_demo name)
  add_executable(demo_${name} demos/${name}.cpp)
  target_link_libraries(demo_${name} PRIVATE ${ARGN})
  needed_by_lesson(demo_${name})
endfunction()

# add_pitfall(NAME library... [SANITIZE address|thread]) builds pitfalls/NAME.cpp as pitfall_NAME.
# They are wrong on purpose, so a build of everything under a sanitizer never runs them.
function(add_pitfall name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SANITIZE" "")
  add_executable(pitfall_${name} pitfalls/${name}.cpp)
  target_link_libraries(pitfall_${name} PRIVATE ${arg_UNPARSED_ARGUMENTS})
  if(arg_SANITIZE AND NOT UNBLOCK_SANITIZE)
    target_compile_options(pitfall_${name} PRIVATE -O0 -g -fsanitize=${arg_SANITIZE})
    target_link_options(pitfall_${name} PRIVATE -fsanitize=${arg_SANITIZE})
  endif()
  if(arg_SANITIZE STREQUAL address)
    target_sources(pitfall_${name} PRIVATE "${UNBLOCK_ROOT}/common/cmake/pitfall_options.cpp")
  endif()
  needed_by_lesson(pitfall_${name})
endfunction()

# add_lesson(PAGE... [NEEDS target...]) has CTest run the commands on those pages. They can run their
# own folder's programs, `unblock`, and those targets.
function(add_lesson)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "NEEDS")
  if(NOT TARGET check_pages)
    return()
  endif()
  foreach(page ${arg_UNPARSED_ARGUMENTS})
    file(RELATIVE_PATH name "${UNBLOCK_ROOT}" "${CMAKE_CURRENT_SOURCE_DIR}/${page}")
    add_test(NAME ${name} COMMAND check_pages --run ${name} WORKING_DIRECTORY "${UNBLOCK_ROOT}")
    set_tests_properties(${name} PROPERTIES LABELS lessons TIMEOUT 300)
    test_needs(${name} unblock ${arg_NEEDS})
    set_property(DIRECTORY APPEND PROPERTY TESTS_OF_PROGRAMS ${name})
  endforeach()
  cmake_language(DEFER CALL assign_to_folder)
endfunction()
