# The program that keeps the Markdown pages true. docs/developing.md describes what it reads.
find_path(CMARK_INCLUDE_DIR cmark.h REQUIRED)
find_library(CMARK_LIBRARY cmark REQUIRED)

add_executable(check_pages commands.cpp links.cpp main.cpp page.cpp snippets.cpp)
target_include_directories(check_pages SYSTEM PRIVATE "${CMARK_INCLUDE_DIR}")
target_link_libraries(check_pages PRIVATE unblock_app unblock_process "${CMARK_LIBRARY}")
target_compile_definitions(check_pages PRIVATE UNBLOCK_BUILD="${CMAKE_BINARY_DIR}")

# Only the strict build is sure to have every lab's library, and so to compile every file.
add_test(NAME pages COMMAND check_pages $<$<BOOL:${UNBLOCK_WERROR}>:--compiled>
  WORKING_DIRECTORY "${UNBLOCK_ROOT}" COMMAND_EXPAND_LISTS)
