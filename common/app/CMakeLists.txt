add_common_library(app
  SOURCES command_line.cpp options.cpp outputs.cpp progress.cpp search.cpp
          standard_streams.cpp stats.cpp values.cpp
  PUBLIC unblock_background unblock_history unblock_http unblock_net unblock_news unblock_newsroom
         unblock_terminal unblock_trace
  PRIVATE fmt::fmt unblock_json Threads::Threads)
optimise_lightly(unblock_app)
