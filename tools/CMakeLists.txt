add_subdirectory(unblock)
