# One libFuzzer program for all the code that reads what strangers send. It compiles its own
# copies of just those files, as one, since the fuzzer must see inside them.
set(subjects
  http/body http/reply_reader http/url json/json net/error terminal/text
  news/collector news/date news/decode news/feed news/html news/json_feed news/mend news/reference
  news/source news/source_list news/text news/xml news/xml_feed)
list(TRANSFORM subjects REPLACE ".+" "${UNBLOCK_ROOT}/common/\\0.cpp")

add_executable(fuzz fuzz.cpp ${subjects} "${UNBLOCK_ROOT}/labs/servers/request.cpp")
target_include_directories(fuzz PRIVATE "${UNBLOCK_ROOT}/common" "${UNBLOCK_ROOT}/labs")
target_compile_definitions(fuzz PRIVATE ZLIB_CONST _GLIBCXX_ASSERTIONS)
target_compile_options(fuzz PRIVATE -O0 -g1 -fsanitize=fuzzer,address)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer,address)
target_link_libraries(fuzz PRIVATE Boost::headers fmt::fmt LibXml2::LibXml2 unblock::jansson
  ICU::uc uriparser::uriparser ZLIB::ZLIB)
