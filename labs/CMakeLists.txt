# The labs. One whose library is missing is left out, and the rest still build.

# add_aggregator_lab(NAME file... [LIBRARIES target...]) builds main.cpp as lab_NAME, and the other
# files as lab_NAME_parts. The program has to pass the steps' black-box suite.
function(add_aggregator_lab name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES")
  add_library(lab_${name}_parts STATIC ${arg_UNPARSED_ARGUMENTS})
  target_include_directories(lab_${name}_parts PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
  target_link_libraries(lab_${name}_parts PUBLIC step06_reactor_parts ${arg_LIBRARIES})
  add_executable(lab_${name} main.cpp)
  target_link_libraries(lab_${name} PRIVATE lab_${name}_parts)
  add_lesson(README.md)
  if(BUILD_TESTING)
    add_contract_test(lab_${name})
  endif()
endfunction()

add_subdirectory(pollers)
add_subdirectory(kit)
add_subdirectory(promises)
add_subdirectory(coroutines)
add_subdirectory(fibers)
add_subdirectory(styles)
add_subdirectory(servers)
add_subdirectory(process_pool)
add_subdirectory(keep_alive)
add_subdirectory(job_queue)
add_subdirectory(pipelining)
