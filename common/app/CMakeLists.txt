add_common_library(app
  SOURCES command_line.cpp options.cpp progress.cpp search.cpp stats.cpp watchdog.cpp
  PUBLIC unblock_background unblock_history unblock_http unblock_net unblock_news unblock_newsroom
         unblock_terminal unblock_trace
  PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

optimise_lightly(command_line.cpp stats.cpp)
