# Stage 8: the simulated crowds, the server as a program, and the proofs of its checks.
file(GLOB sources "${here}/checks/crowd/*.cpp")
add_library(runtime_crowd STATIC ${sources}) # Optimised and with no sanitizer, as the network is.
target_include_directories(runtime_crowd PRIVATE "${here}" "${UNBLOCK_ROOT}/common"
  "${UNBLOCK_ROOT}/tools/rig")
target_compile_options(runtime_crowd PRIVATE -O1)
target_link_libraries(${checks}_objects PUBLIC runtime_crowd)

add_runtime_program(runtime_8 "${here}/demos/chat.hpp" unblock_app)

# The other servers stand on our runtime, so they are given this stage's checks alone.
function(prove_chat_servers)
  set(checks check_runtime_8)
  add_library(${checks}_objects OBJECT "${here}/checks/simulate.cpp" "${here}/checks/stage8.cpp")
  target_compile_definitions(${checks}_objects PUBLIC RUNTIME_PROGRAM="${here}/adapter/chat.hpp")
  target_link_libraries(${checks}_objects PUBLIC
    unblock_exercise runtime_base runtime_crowd runtime_network runtime_check_options)
  set_target_properties(${checks}_objects PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_precompile_headers(${checks}_objects REUSE_FROM ${precompiled})
  prove_answer(other_design "${here}/spoilers/other_chat.hpp")
  prove_answer(wrong "${here}/spoilers/wrong_chat.hpp")
  if(TARGET ${checks}_wrong) # Fewer seeds, to save time. The solution is given them all.
    set_tests_properties(${checks}_other_design ${checks}_wrong PROPERTIES ENVIRONMENT SEEDS=1-250)
  endif()
endfunction()
prove_chat_servers()
if(TEST check_runtime_solution) # With the challenge.
  set_tests_properties(check_runtime_solution PROPERTIES ENVIRONMENT CROWD=1)
endif()
