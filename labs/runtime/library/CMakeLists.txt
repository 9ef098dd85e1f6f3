# The runtime as a library, unblock::runtime. Of the course, it needs the reactor and common/net.
cmake_minimum_required(VERSION 3.22)
project(unblock_runtime LANGUAGES CXX)
include(CheckIncludeFiles)
include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL)
  set(UNBLOCK_INSTALL ON)
endif()
get_filename_component(course "${PROJECT_SOURCE_DIR}/../../.." ABSOLUTE)
if(NOT TARGET unblock_reactor)
  add_subdirectory("${course}/step06_reactor/reactor" reactor)
endif()
if(NOT TARGET unblock_net)
  add_subdirectory("${course}/common/net" net)
endif()

# All but the pollers is in headers, so that it can be compiled on any loop that has the nine members.
add_library(unblock_runtime STATIC unblock/runtime/best_poller.cpp)
add_library(unblock::runtime ALIAS unblock_runtime)
set_target_properties(unblock_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
target_link_libraries(unblock_runtime PUBLIC unblock_reactor unblock_net -pthread)
target_include_directories(unblock_runtime PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

check_include_files(sys/epoll.h HAS_EPOLL LANGUAGE CXX)
check_include_files("sys/types.h;sys/event.h" HAS_KQUEUE LANGUAGE CXX)
if(HAS_EPOLL)
  target_sources(unblock_runtime PRIVATE unblock/runtime/epoll_poller.cpp)
endif()
if(HAS_KQUEUE)
  target_sources(unblock_runtime PRIVATE unblock/runtime/kqueue_poller.cpp)
endif()
# Apart, so that the compile for a Mac can put the other in its place.
set_source_files_properties(unblock/runtime/epoll_poller.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(UNBLOCK_INSTALL)
  install(TARGETS unblock_runtime unblock_net EXPORT unblock)
  install(DIRECTORY unblock/ "${course}/common/net" "${course}/common/scope"
    DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/unblock" FILES_MATCHING PATTERN "*.hpp")
endif()
