add_aggregator_lab(pollers pollers.cpp select_poller.cpp LIBRARIES unblock::runtime)
target_compile_definitions(lab_pollers_parts PRIVATE
  $<$<BOOL:${HAS_EPOLL}>:HAS_EPOLL> $<$<BOOL:${HAS_KQUEUE}>:HAS_KQUEUE>)
add_pitfall(deaf_to_hang_up lab_pollers_parts)

add_unit_tests(lab_pollers_tests SOURCES tests/pollers_test.cpp
  LIBRARIES lab_pollers_parts unblock_course)
if(BUILD_TESTING)
  add_contract_test(lab_pollers --poller=select)
endif()
