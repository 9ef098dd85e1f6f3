# The exercise "chat", as a program.
add_library(chat_main OBJECT "${here}/main.cpp")
target_include_directories(chat_main PUBLIC "${here}" "${UNBLOCK_ROOT}/common")
target_link_libraries(chat_main PUBLIC unblock::reactor)
add_answer_program(chat chat_main)
if(TARGET chat_solution)
  add_dependencies(lessons chat_solution)
endif()
target_sources(check_chat_objects PRIVATE "${here}/room.cpp")
