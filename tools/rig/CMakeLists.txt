# What the exercises' checks share. They and the answers are always built with the sanitizers.
add_library(unblock_exercise STATIC exercise/check.cpp exercise/feeds.cpp exercise/leaks.cpp
  exercise/sanitizer_report.cpp exercise/spinning.cpp exercise/story.cpp exercise/tree_steps.cpp
  exercise/trial.cpp exercise/debugger_stop.cpp)
target_include_directories(unblock_exercise PUBLIC .)
# An object of its own, which the linker leaves out of checks that bring another recv().
set_source_files_properties(exercise/spinning.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(unblock_exercise PUBLIC unblock_app unblock_rig)
set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_compile_options(unblock_exercise PUBLIC -O0 -g1 ${sanitizers})
target_compile_definitions(unblock_exercise PUBLIC _GLIBCXX_ASSERTIONS)
target_link_options(unblock_exercise PUBLIC ${sanitizers})
target_precompile_headers(unblock_exercise PRIVATE <algorithm> <chrono> <filesystem> <functional>
  <map> <memory> <optional> <queue> <string> <thread> <vector>)

# The pretend kernel, and the crowd that visits a chat server on it. They have no sanitizer, since a
# check makes a million calls of them. A fortified header would define some of the same calls.
add_library(unblock_kernel STATIC kernel/kernel.cpp kernel/name_server.cpp kernel/peer.cpp
  kernel/socket_calls.cpp kernel/sockets.cpp kernel/waiting_calls.cpp kernel/words.cpp)
target_link_libraries(unblock_kernel INTERFACE unblock_exercise ${CMAKE_DL_LIBS})
add_library(unblock_chat_checks STATIC
  chat/checks.cpp chat/crowd.cpp chat/invariants.cpp chat/plan.cpp chat/simulate.cpp)
target_link_libraries(unblock_chat_checks INTERFACE unblock_kernel)
add_library(traced_poll_object OBJECT loop/traced_poll.cpp)
foreach(target unblock_kernel unblock_chat_checks traced_poll_object)
  target_include_directories(${target} PRIVATE . "${UNBLOCK_ROOT}/common")
  target_compile_options(${target} PRIVATE -O1 -U_FORTIFY_SOURCE)
endforeach()

# A Reactor that passes each call on to a loop that is chosen when a program is linked.
add_library(unblock_any_loop STATIC loop/reactor.cpp)
target_include_directories(unblock_any_loop PUBLIC loop)
target_link_libraries(unblock_any_loop PUBLIC unblock_trace)
keep_lines(unblock_any_loop traced_poll_object)

# With this, the trace sees when such a loop sleeps.
add_library(unblock_traced_poll INTERFACE)
target_link_libraries(unblock_traced_poll INTERFACE $<TARGET_OBJECTS:traced_poll_object> ${CMAKE_DL_LIBS})
add_dependencies(unblock_traced_poll traced_poll_object)
