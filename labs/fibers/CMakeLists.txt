find_package(Boost QUIET CONFIG COMPONENTS context)
if(NOT TARGET Boost::context)
  leave_out("the fibers lab" Boost.Context)
  return()
endif()

add_aggregator_lab(fibers fetch.cpp fiber.cpp io.cpp LIBRARIES Boost::context)
if(UNBLOCK_SANITIZE MATCHES address)
  # Only the ucontext back end tells ASan when the stack changes. Untold, it makes false reports.
  target_compile_definitions(lab_fibers_parts PUBLIC BOOST_USE_UCONTEXT BOOST_USE_ASAN)
  # ASan always prints a notice about swapcontext, and the suite wants nothing on standard error.
  set_property(TEST contract_lab_fibers APPEND PROPERTY ENVIRONMENT
    "ASAN_OPTIONS=exitcode=99:log_path=\"${CMAKE_CURRENT_BINARY_DIR}/asan.log\"")
endif()
target_sources(lab_fibers_parts PRIVATE ucontext_support.cpp)
add_pitfall(blocking_call lab_fibers_parts)
add_unit_tests(lab_fibers_tests SOURCES tests/fiber_test.cpp
  LIBRARIES lab_fibers_parts unblock_course)
