add_common_library(trace
  SOURCES function_name.cpp journal.cpp recording.cpp timeline.cpp trace_file.cpp
  PRIVATE unblock_terminal Boost::headers fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

set_source_files_properties(trace_file.cpp PROPERTIES # It runs once, and JSON is slow to optimise.
  COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

add_common_tests(trace_tests THREADS
  SOURCES tests/trace_test.cpp LIBRARIES unblock_trace nlohmann_json::nlohmann_json)
