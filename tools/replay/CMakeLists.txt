# The replay's page is compiled into the program, so that `unblock` needs no file beside it.
set(scripts page/words.js page/run.js page/moment.js page/timeline.js page/dom.js page/code.js
  page/panel.js page/chart.js page/address.js page/player.js page/controls.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  page/page.html page/page.css ${scripts})

# The modules become one script, so their imports go.
foreach(script ${scripts})
  file(READ ${script} text)
  string(REGEX REPLACE "\nimport [^\n]*" "" text "${text}")
  string(APPEND SCRIPT "${text}")
endforeach()
file(READ page/page.css STYLE)
file(READ page/page.html PAGE)
string(CONFIGURE "${PAGE}" PAGE @ONLY)
file(CONFIGURE OUTPUT page_text.inc CONTENT "R\"page(@PAGE@)page\"" @ONLY)

add_library(unblock_replay STATIC check_trace.cpp replay.cpp)
target_include_directories(unblock_replay
  PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(unblock_replay PRIVATE unblock_app unblock_trace fmt::fmt unblock_json)
