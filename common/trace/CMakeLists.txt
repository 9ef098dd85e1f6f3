add_common_library(trace
  SOURCES code.cpp journal.cpp journal_tasks.cpp labels.cpp recording.cpp stack.cpp
          timeline.cpp trace_file.cpp
  PRIVATE unblock_terminal fmt::fmt unblock_json unblock_process Threads::Threads)
optimise_lightly(unblock_trace)
target_compile_definitions(unblock_trace PRIVATE
  COURSE_FOLDER="${UNBLOCK_ROOT}" BUILD_FOLDER="${CMAKE_BINARY_DIR}" ADDR2LINE="${CMAKE_ADDR2LINE}")

add_common_tests(trace_tests THREADS
  SOURCES tests/code_test.cpp tests/trace_test.cpp
  LIBRARIES unblock_trace unblock_json unblock_process)
