# The reactor as a library, unblock::reactor. It needs nothing from the rest of the course.
cmake_minimum_required(VERSION 3.22)
project(unblock_reactor VERSION 0.2.0 LANGUAGES CXX)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(unblock_reactor STATIC
  channel.cpp poll_poller.cpp poll_timeout.cpp reactor.cpp timer_heap.cpp)
add_library(unblock::reactor ALIAS unblock_reactor)
set_target_properties(unblock_reactor PROPERTIES EXPORT_NAME reactor POSITION_INDEPENDENT_CODE ON)
# Or else g++ would inline none of it, in case a shared library replaced a function.
target_compile_options(unblock_reactor PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_compile_features(unblock_reactor PUBLIC cxx_std_20)
target_include_directories(unblock_reactor PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/unblock>")

# A project that only builds on it does not install it.
if(PROJECT_IS_TOP_LEVEL OR UNBLOCK_INSTALL)
  set(package "${CMAKE_INSTALL_LIBDIR}/cmake/unblock")
  install(TARGETS unblock_reactor EXPORT unblock)
  install(FILES callback.hpp channel.hpp observer.hpp poll_poller.hpp poller.hpp reactor.hpp
    timer_heap.hpp
    DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/unblock")
  install(EXPORT unblock NAMESPACE unblock:: FILE unblockConfig.cmake DESTINATION "${package}")
  write_basic_package_version_file(unblockConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(FILES "${PROJECT_BINARY_DIR}/unblockConfigVersion.cmake" DESTINATION "${package}")
endif()
