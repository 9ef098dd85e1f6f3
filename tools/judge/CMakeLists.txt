# The program behind ./workshop check, debug, hint, solution, reset and mark.
add_executable(judge answer_text.cpp check_command.cpp compiler.cpp compiler_bugs.cpp confinement.cpp
  course.cpp debug_command.cpp feedback.cpp hint_commands.cpp machine.cpp main.cpp mark_command.cpp
  marks.cpp my_answer.cpp recipe.cpp sources.cpp verdict.cpp ../rig/exercise/sanitizer_report.cpp)
target_include_directories(judge PRIVATE ../rig)
target_link_libraries(judge PRIVATE unblock_app unblock_json unblock_process Threads::Threads)
target_compile_definitions(judge PRIVATE
  UNBLOCK_ROOT="${UNBLOCK_ROOT}" UNBLOCK_BUILD="${CMAKE_BINARY_DIR}"
  UNBLOCK_COMPILER="${CMAKE_CXX_COMPILER}")
target_compile_options(judge PRIVATE -O0) # It only waits for other programs.
add_dependencies(lessons judge)

include(exercises.cmake)
get_property(list GLOBAL PROPERTY exercises)
file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/exercises/list.txt" CONTENT "${list}")

# Learners may commit their answers, so only the strict build minds one in the repository.
if(UNBLOCK_WERROR AND EXISTS "${UNBLOCK_ROOT}/.git")
  add_test(NAME no_answer_is_committed COMMAND git -C "${UNBLOCK_ROOT}" ls-files "*/mine.*")
  set_tests_properties(no_answer_is_committed PROPERTIES FAIL_REGULAR_EXPRESSION mine)
endif()
