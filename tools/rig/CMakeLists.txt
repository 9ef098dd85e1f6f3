# What the exercises' checks share. They and the answers are always built with the sanitizers.
add_library(unblock_exercise STATIC exercise/check.cpp exercise/feeds.cpp exercise/leaks.cpp
  exercise/sanitizer_report.cpp exercise/spinning.cpp exercise/story.cpp exercise/tree_steps.cpp
  exercise/trial.cpp)
target_include_directories(unblock_exercise PUBLIC .)
# An object of its own, which the linker leaves out of checks that bring another recv().
set_source_files_properties(exercise/spinning.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(unblock_exercise PUBLIC unblock_app unblock_rig)
set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_compile_options(unblock_exercise PUBLIC -O0 -g1 ${sanitizers})
target_compile_definitions(unblock_exercise PUBLIC _GLIBCXX_ASSERTIONS)
target_link_options(unblock_exercise PUBLIC ${sanitizers})
target_precompile_headers(unblock_exercise PRIVATE <algorithm> <chrono> <filesystem> <functional>
  <map> <memory> <optional> <queue> <string> <thread> <vector>)

# Apart, since it stops the clock of any program that links it.
add_library(unblock_still_clock STATIC exercise/still_clock.cpp)
target_link_libraries(unblock_still_clock PUBLIC unblock_exercise)
target_precompile_headers(unblock_still_clock REUSE_FROM unblock_exercise)
