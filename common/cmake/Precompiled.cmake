# Reading the standard headers is half the time of compiling a small file, so they are read once.

file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/precompiled.cpp" CONTENT "")
add_library(unblock_precompiled OBJECT "${CMAKE_BINARY_DIR}/precompiled.cpp")
set_target_properties(unblock_precompiled PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_precompile_headers(unblock_precompiled PRIVATE <algorithm> <chrono> <filesystem>
  <functional> <map> <memory> <optional> <queue> <string> <vector>)
keep_lines(unblock_precompiled) # Files without them can use it too, but not the other way round.

# Gives them to each target under `folder` that is compiled with the usual options.
function(share_precompiled_headers folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    foreach(property TYPE COMPILE_OPTIONS PRECOMPILE_HEADERS PRECOMPILE_HEADERS_REUSE_FROM
                     EXCLUDE_FROM_ALL POSITION_INDEPENDENT_CODE)
      get_target_property(${property} ${target} ${property})
    endforeach()
    if(TYPE MATCHES "EXECUTABLE|STATIC|OBJECT" AND NOT COMPILE_OPTIONS MATCHES "-O[01g]"
       AND NOT PRECOMPILE_HEADERS AND NOT PRECOMPILE_HEADERS_REUSE_FROM AND NOT EXCLUDE_FROM_ALL
       AND NOT POSITION_INDEPENDENT_CODE)
      target_precompile_headers(${target} REUSE_FROM unblock_precompiled)
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(inner ${folders})
    share_precompiled_headers("${inner}")
  endforeach()
endfunction()

share_precompiled_headers("${CMAKE_SOURCE_DIR}")
