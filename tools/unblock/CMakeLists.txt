# Running a step and reading and ranking its figures, which the benchmarks do as well as the race.
add_library(unblock_runner STATIC runner.cpp scoreboard.cpp)
target_include_directories(unblock_runner PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(unblock_runner PUBLIC unblock_app unblock_process PRIVATE fmt::fmt)

add_executable(unblock history_command.cpp main.cpp newsroom_command.cpp race_command.cpp
  replay_command.cpp rounds.cpp)
target_link_libraries(unblock PRIVATE
  unblock_replay unblock_runner fmt::fmt unblock_json)
optimise_lightly(unblock)
install(TARGETS unblock)
