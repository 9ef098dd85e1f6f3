# The search page is compiled into the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/search.html page/search.js)
file(READ page/search.js SCRIPT)
file(READ page/search.html PAGE)
string(CONFIGURE "${PAGE}" PAGE @ONLY)
file(CONFIGURE OUTPUT page_text.inc CONTENT "R\"page(@PAGE@)page\"" @ONLY)

add_executable(lab_server main.cpp
  models/fork.cpp models/iterative.cpp models/offload.cpp models/prefork.cpp models/reactor.cpp
  models/reactor_processes.cpp models/reactor_threads.cpp models/threads.cpp
  blocking.cpp cache.cpp connection.cpp loop_server.cpp processes.cpp request.cpp
  responder.cpp routes.cpp service.cpp slow_work.cpp)
target_include_directories(lab_server PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(lab_server PRIVATE
  lab_searches lab_children Boost::headers fmt::fmt)

if(NOT BUILD_TESTING)
  return()
endif()

# Starting servers and asking them things: for the demos, the tests and the benchmarks.
add_library(lab_server_rig STATIC rig/client.cpp rig/nginx.cpp rig/running_server.cpp)
target_include_directories(lab_server_rig PUBLIC ..)
target_link_libraries(lab_server_rig PUBLIC unblock_course unblock_testing fmt::fmt)
add_dependencies(lab_server_rig lab_server)

foreach(demo frozen crash proxy)
  add_demo(${demo} lab_server_rig)
endforeach()
add_pitfall(cache_race Threads::Threads SANITIZE thread)
add_pitfall(deadlock Threads::Threads)
add_pitfall(big_lock Threads::Threads)
add_pitfall(hidden_wait lab_base unblock_process Boost::headers)
target_compile_options(pitfall_hidden_wait PRIVATE -O0 -g) # For the debugger.
add_lesson(README.md loops.md stalls.md)

add_unit_tests(lab_server_tests THREADS LIBRARIES lab_server_rig lab_searches Boost::headers
  SOURCES tests/loops_test.cpp tests/models_test.cpp tests/stall_watch_test.cpp cache.cpp)

add_test_program(lab_server_suite SOURCES tests/service_test.cpp LIBRARIES lab_server_rig unblock_app)
foreach(model iterative fork prefork threads reactor offload reactor-processes reactor-threads)
  add_test(NAME lab_server_${model} COMMAND lab_server_suite --gtest_brief=1)
  set_tests_properties(lab_server_${model} PROPERTIES ENVIRONMENT MODEL=${model} TIMEOUT 300)
  test_needs(lab_server_${model} step06_reactor)
  if(NOT model STREQUAL reactor)
    set_property(TEST lab_server_${model} APPEND PROPERTY LABELS slow)
  endif()
  if(model MATCHES "threads|offload")
    mark_threaded(lab_server_${model})
  endif()
endforeach()
