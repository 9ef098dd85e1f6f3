add_common_library(app
  SOURCES command_line.cpp options.cpp progress.cpp search.cpp stats.cpp watchdog.cpp
  PUBLIC unblock_background unblock_history unblock_http unblock_net unblock_news unblock_newsroom
         unblock_terminal unblock_trace
  PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# These run once, and -O2 would add seconds to a first build. But not -O0: the linker would give
# the whole program their unoptimised copies of std::string's functions.
set_source_files_properties(command_line.cpp stats.cpp PROPERTIES
  COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
