# The labs. One whose library is missing is left out, and the rest still build.

# Step 6, and the paths by which an include says where it borrows from: "step06_reactor/fetch.hpp"
# for a step, and "shared/tasks.hpp" for what labs share.
add_library(lab_base INTERFACE)
target_include_directories(lab_base INTERFACE "${UNBLOCK_ROOT}" "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(lab_base INTERFACE step06_reactor_parts unblock::runtime)

# add_aggregator_lab(NAME file... [LIBRARIES target...]) builds main.cpp as lab_NAME, and any other
# files as lab_NAME_parts. The program has to pass the steps' black-box suite.
function(add_aggregator_lab name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES")
  add_executable(lab_${name} main.cpp)
  target_link_libraries(lab_${name} PRIVATE lab_base ${arg_LIBRARIES})
  keep_lines(lab_${name})
  if(arg_UNPARSED_ARGUMENTS)
    add_library(lab_${name}_parts STATIC ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(lab_${name}_parts PUBLIC lab_base ${arg_LIBRARIES})
    target_link_libraries(lab_${name} PRIVATE lab_${name}_parts)
    keep_lines(lab_${name}_parts)
  endif()
  add_lesson(README.md)
  if(BUILD_TESTING)
    add_contract_test(lab_${name})
  endif()
endfunction()

add_subdirectory(runtime)
add_subdirectory(hangs)
add_subdirectory(shared)
add_subdirectory(pollers)
add_subdirectory(styles)
add_subdirectory(promises)
add_subdirectory(coroutines)
add_subdirectory(fibers)
add_subdirectory(process_pool)
add_subdirectory(keep_alive)
add_subdirectory(servers)
add_subdirectory(cancellation)
add_subdirectory(completions)
add_subdirectory(asio)
add_subdirectory(pipelining)
add_subdirectory(job_queue)
