# Reading the standard headers is half the time of compiling a small file, so they are read once.

file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/precompiled.cpp" CONTENT "")
foreach(target unblock_precompiled unblock_precompiled_lines)
  add_library(${target} OBJECT "${CMAKE_BINARY_DIR}/precompiled.cpp")
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem>
    <functional> <map> <memory> <optional> <queue> <string> <vector>)
endforeach()
keep_lines(unblock_precompiled_lines) # g++ refuses the other one to a file with line tables.

# Gives them to each target under `folder` that is compiled with the usual options.
function(share_precompiled_headers folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    foreach(property TYPE COMPILE_OPTIONS PRECOMPILE_HEADERS PRECOMPILE_HEADERS_REUSE_FROM
                     EXCLUDE_FROM_ALL)
      get_target_property(${property} ${target} ${property})
    endforeach()
    if(TYPE MATCHES "EXECUTABLE|STATIC|OBJECT" AND NOT COMPILE_OPTIONS MATCHES "-O[01g]"
       AND NOT PRECOMPILE_HEADERS AND NOT PRECOMPILE_HEADERS_REUSE_FROM AND NOT EXCLUDE_FROM_ALL)
      set(headers unblock_precompiled)
      if("-g1" IN_LIST COMPILE_OPTIONS)
        set(headers unblock_precompiled_lines)
      endif()
      target_precompile_headers(${target} REUSE_FROM ${headers})
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(inner ${folders})
    share_precompiled_headers("${inner}")
  endforeach()
endfunction()

share_precompiled_headers("${CMAKE_SOURCE_DIR}")
