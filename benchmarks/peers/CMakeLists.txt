# The contenders of `bench peers`. A peer that is missing is left out, with a message when it runs.
include_directories(..)

# It has no loop in it, so that a learner's can be linked with it.
add_library(bench_jobs STATIC chain.cpp ../yours/worker.cpp)
target_include_directories(bench_jobs PUBLIC ..)
target_link_libraries(bench_jobs PUBLIC unblock_net)

add_library(bench_chain STATIC reactor.cpp)
target_link_libraries(bench_chain PUBLIC bench_jobs unblock_harness lab_pollers_parts)

add_library(bench_contenders STATIC asio.cpp)
# Their files cannot be joined: libev's header and libevent's define the same names.
set_target_properties(bench_contenders PROPERTIES UNITY_BUILD OFF)
target_link_libraries(bench_contenders PUBLIC bench_chain PRIVATE lab_asio_headers)

set(stage "${UNBLOCK_ROOT}/step06_reactor/stages/b_deadlines")
add_library(bench_stage STATIC stage_6b.cpp "${stage}/loop.cpp")
target_include_directories(bench_stage PRIVATE "${stage}")
target_compile_definitions(bench_stage PRIVATE Interest=StageInterest) # The reactor has that name.
target_link_libraries(bench_stage PRIVATE unblock_harness)
target_link_libraries(bench_contenders PUBLIC bench_stage)

function(find_peer name header library)
  find_path(${name}_INCLUDE ${header})
  find_library(${name}_LIBRARY ${library})
  set(found false)
  if(${name}_INCLUDE AND ${name}_LIBRARY)
    set(found true)
  endif()
  set(has_${name} ${found} PARENT_SCOPE)
  target_compile_definitions(bench_contenders PUBLIC HAS_${name}=${found})
endfunction()
find_peer(libevent event2/event.h event_core)
find_peer(libev ev.h ev)
find_peer(libuv uv.h uv)
find_peer(libcurl curl/curl.h curl)

foreach(peer libevent libev libuv) # libevent first, since libev exports some of its names.
  if(has_${peer})
    target_sources(bench_contenders PRIVATE ${peer}.cpp)
    target_include_directories(bench_contenders SYSTEM PRIVATE "${${peer}_INCLUDE}")
    target_link_libraries(bench_contenders PRIVATE "${${peer}_LIBRARY}")
  endif()
endforeach()

if(NOT HAS_EPOLL)
  return()
endif()
add_custom_target(fanouts)
add_library(fanout_main OBJECT fanout_main.cpp)
target_link_libraries(fanout_main PUBLIC lab_pollers_parts)
function(add_fanout name)
  add_executable(fanout_${name} fanout_${name}.cpp)
  target_link_libraries(fanout_${name} PRIVATE fanout_main ${ARGN})
  add_dependencies(fanouts fanout_${name})
endfunction()
add_fanout(reactor)
if(TARGET lab_completions_parts)
  add_fanout(ring lab_completions_parts)
endif()
if(has_libcurl)
  add_fanout(libcurl "${libcurl_LIBRARY}")
endif()
