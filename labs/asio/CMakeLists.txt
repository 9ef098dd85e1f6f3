# Boost 1.74 is older than clang's support for <coroutine>, and has to be told of it.
add_library(lab_asio_headers INTERFACE)
target_compile_definitions(lab_asio_headers INTERFACE
  BOOST_ASIO_HAS_CO_AWAIT BOOST_ASIO_HAS_STD_COROUTINE)
# g++ mistakes the way that Boost 1.74 reuses a coroutine's frame for a wrong `delete`.
target_compile_options(lab_asio_headers INTERFACE
  $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
target_link_libraries(lab_asio_headers INTERFACE Boost::headers Threads::Threads)

add_aggregator_lab(asio LIBRARIES lab_asio_headers)
add_pitfall(cancelled_timer lab_asio_headers)
