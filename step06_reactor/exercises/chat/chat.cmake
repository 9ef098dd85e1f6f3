# The exercise "chat", as a program.
add_library(chat_main OBJECT "${CMAKE_CURRENT_LIST_DIR}/main.cpp")
target_include_directories(chat_main PUBLIC "${CMAKE_CURRENT_LIST_DIR}" "${UNBLOCK_ROOT}/common")
target_link_libraries(chat_main PUBLIC unblock::reactor)
add_answer_program(chat chat chat_main)
if(TARGET chat_solution)
  add_dependencies(lessons chat_solution)
endif()
