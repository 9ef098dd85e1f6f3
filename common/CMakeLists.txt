# Everything that is not the lesson: one static library for each folder.

# add_common_library(FOLDER SOURCES file... [PUBLIC target...] [PRIVATE target...])
function(add_common_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(unblock_${folder} STATIC ${arg_SOURCES})
  target_include_directories(unblock_${folder} PUBLIC "${UNBLOCK_ROOT}/common")
  target_link_libraries(unblock_${folder} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# As add_unit_tests, but left out when one step is built alone.
function(add_common_tests)
  if(UNBLOCK_WHOLE_COURSE)
    add_unit_tests(${ARGN})
  endif()
endfunction()

add_subdirectory(testing)
foreach(folder terminal json trace net http news background history newsroom process app)
  add_subdirectory(${folder})
endforeach()
