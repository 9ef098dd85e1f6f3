add_common_library(http
  SOURCES body.cpp exchange.cpp reply_reader.cpp tls_session.cpp url.cpp
  PUBLIC unblock_net unblock_trace
  PRIVATE Boost::headers fmt::fmt OpenSSL::SSL uriparser::uriparser ZLIB::ZLIB)
target_compile_definitions(unblock_http PRIVATE ZLIB_CONST)

add_common_tests(http_tests
  SOURCES tests/exchange_test.cpp tests/url_test.cpp LIBRARIES unblock_http)
