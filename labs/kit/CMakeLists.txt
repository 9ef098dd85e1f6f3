# What several labs share.
add_library(lab_kit STATIC search_run.cpp)
target_include_directories(lab_kit PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_link_libraries(lab_kit PUBLIC step06_reactor_parts)
