add_aggregator_lab(promises io.cpp promise.cpp)
add_pitfall(missing_return lab_promises_parts)
add_unit_tests(lab_promises_tests SOURCES tests/promise_test.cpp LIBRARIES lab_promises_parts)
