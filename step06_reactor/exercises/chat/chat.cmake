# The exercise "chat", as a program.
add_library(chat_main OBJECT "${CMAKE_CURRENT_LIST_DIR}/main.cpp")
target_include_directories(chat_main PUBLIC "${CMAKE_CURRENT_LIST_DIR}" "${UNBLOCK_ROOT}/common")
target_link_libraries(chat_main PUBLIC unblock::reactor)
add_answer_program(chat chat chat_main)
if(TARGET chat_solution)
  add_dependencies(lessons chat_solution)
endif()

# The answer to each stage passes those so far, and fails the first check of the next.
prove_answer(chat 1 "${CMAKE_CURRENT_LIST_DIR}/spoilers/1.cpp" SAYS "FAILED +relays whole lines")
prove_answer(chat 2 "${CMAKE_CURRENT_LIST_DIR}/spoilers/2.cpp" SAYS "FAILED +drops a slow client neither")
