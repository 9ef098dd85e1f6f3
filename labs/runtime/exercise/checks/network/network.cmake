# runtime_network: the pretend kernel with sockets. It is optimised, and has no sanitizer, since a
# check makes a million calls of it. Its objects are linked whole, so that they replace the system's.
set(loop "${UNBLOCK_ROOT}/step06_reactor/exercises/loop")
file(GLOB sources "${CMAKE_CURRENT_LIST_DIR}/*.cpp"
  "${loop}/checks/kernel.cpp" "${loop}/checks/system_calls.cpp" "${loop}/checks/words.cpp")
add_library(runtime_network_objects OBJECT ${sources})
target_include_directories(runtime_network_objects PRIVATE "${loop}" "${UNBLOCK_ROOT}/common"
  "${UNBLOCK_ROOT}/tools/rig")
target_compile_options(runtime_network_objects PRIVATE -O1 -U_FORTIFY_SOURCE)

add_library(runtime_network INTERFACE)
add_dependencies(runtime_network runtime_network_objects)
target_sources(runtime_network INTERFACE $<TARGET_OBJECTS:runtime_network_objects>)
target_link_libraries(runtime_network INTERFACE ${CMAKE_DL_LIBS})
