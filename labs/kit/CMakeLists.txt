# What several labs share.
add_library(lab_kit STATIC children.cpp search_run.cpp signals.cpp thread_pool.cpp)
target_include_directories(lab_kit PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_link_libraries(lab_kit PUBLIC step06_reactor_parts)

add_library(lab_searches STATIC agencies.cpp)
target_link_libraries(lab_searches PUBLIC lab_coroutines_parts)

find_package(PostgreSQL 14 QUIET)
if(PostgreSQL_FOUND)
  add_library(lab_postgres STATIC postgres.cpp)
  target_link_libraries(lab_postgres PUBLIC lab_kit PostgreSQL::PostgreSQL)
endif()
