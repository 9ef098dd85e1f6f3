# In plain CMake, since the runtime takes this folder along when it is built alone.
add_library(unblock_net STATIC address.cpp descriptor_limit.cpp error.cpp listener.cpp pipe.cpp)
set_target_properties(unblock_net PROPERTIES EXPORT_NAME net POSITION_INDEPENDENT_CODE ON)
target_compile_features(unblock_net PUBLIC cxx_std_20)
get_filename_component(common "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
target_include_directories(unblock_net PUBLIC "$<BUILD_INTERFACE:${common}>")
