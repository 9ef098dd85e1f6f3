# What two or more labs use.
add_library(lab_children STATIC children.cpp)
target_link_libraries(lab_children PUBLIC lab_base unblock_process)

add_library(lab_searches STATIC agencies.cpp live_report.cpp)
target_link_libraries(lab_searches PUBLIC lab_base)

find_package(PostgreSQL 14 QUIET)
if(PostgreSQL_FOUND)
  add_library(lab_postgres STATIC postgres.cpp postgres_options.cpp)
  target_link_libraries(lab_postgres PUBLIC lab_base PostgreSQL::PostgreSQL
    PRIVATE Boost::headers fmt::fmt)
endif()

add_library(lab_task_search STATIC task_search.cpp)
target_link_libraries(lab_task_search PUBLIC lab_base)
keep_lines(lab_task_search)
