include(CheckIncludeFiles)
check_include_files(sys/epoll.h HAS_EPOLL LANGUAGE CXX)
check_include_files("sys/types.h;sys/event.h" HAS_KQUEUE LANGUAGE CXX)

add_aggregator_lab(pollers pollers.cpp select_poller.cpp)
foreach(poller epoll kqueue)
  string(TOUPPER HAS_${poller} has_it)
  if(${has_it})
    target_sources(lab_pollers_parts PRIVATE ${poller}_poller.cpp)
    # Apart, so that the compile for a Mac can put one in the other's place.
    set_source_files_properties(${poller}_poller.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_compile_definitions(lab_pollers_parts PRIVATE ${has_it})
  endif()
endforeach()
add_pitfall(deaf_to_hang_up lab_pollers_parts)

add_unit_tests(lab_pollers_tests SOURCES tests/pollers_test.cpp
  LIBRARIES lab_pollers_parts unblock_course)
if(BUILD_TESTING)
  add_contract_test(lab_pollers --poller=select)
endif()
