add_aggregator_lab(threads fetch.cpp LIBRARIES Threads::Threads)
if(BUILD_TESTING)
  mark_threaded(contract_lab_threads)
endif()
if(TARGET memory_tests)
  add_test(NAME memory_lab_threads COMMAND memory_tests --gtest_brief=1 --gtest_filter=*SmallSources*)
  set_tests_properties(memory_lab_threads PROPERTIES
    ENVIRONMENT "AGGREGATOR=$<TARGET_FILE:lab_threads>")
endif()
