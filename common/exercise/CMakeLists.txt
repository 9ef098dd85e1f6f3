# What the exercises' checks share. They and the answers are always built with the sanitizers.
add_library(unblock_exercise STATIC check.cpp feeds.cpp leaks.cpp sanitizer_report.cpp spinning.cpp
  story.cpp tree_steps.cpp trial.cpp)
# An object of its own, which the linker leaves out of checks that bring another recv().
set_source_files_properties(spinning.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(unblock_exercise PUBLIC unblock_app unblock_rig)
set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_compile_options(unblock_exercise PUBLIC -O0 -g1 ${sanitizers})
target_compile_definitions(unblock_exercise PUBLIC _GLIBCXX_ASSERTIONS)
target_link_options(unblock_exercise PUBLIC ${sanitizers})
target_precompile_headers(unblock_exercise PRIVATE <algorithm> <chrono> <filesystem> <functional>
  <map> <memory> <optional> <queue> <string> <thread> <vector>)

# Apart, since it stops the clock of any program that links it.
add_library(unblock_still_clock STATIC still_clock.cpp)
target_link_libraries(unblock_still_clock PUBLIC unblock_exercise)
target_precompile_headers(unblock_still_clock REUSE_FROM unblock_exercise)
