add_subdirectory(unblock)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
