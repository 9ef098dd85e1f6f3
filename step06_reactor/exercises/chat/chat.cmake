# The exercise "chat", as a program.
add_library(chat_main OBJECT "${here}/main.cpp")
target_include_directories(chat_main PUBLIC "${here}" "${UNBLOCK_ROOT}/common")
target_link_libraries(chat_main PUBLIC unblock::reactor)
add_answer_program(chat chat_main)
if(TARGET chat_solution)
  add_dependencies(lessons chat_solution)
endif()

# The challenge of stage 3, which is checked only when it is asked for.
if(TARGET check_chat_wrong)
  prove(check_chat_crowd check_chat_solution)
  prove(check_chat_crowd_wrong check_chat_wrong "Try to send before you judge")
  set_tests_properties(check_chat_crowd check_chat_crowd_wrong PROPERTIES
    ENVIRONMENT "CROWD=1;BUG=judges_first")
endif()
