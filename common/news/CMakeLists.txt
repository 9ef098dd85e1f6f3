add_common_library(news
  SOURCES collector.cpp date.cpp decode.cpp feed.cpp html.cpp json_feed.cpp mend.cpp print.cpp
          reference.cpp report.cpp source.cpp source_list.cpp text.cpp xml.cpp xml_feed.cpp
  PUBLIC unblock_http unblock_json
  PRIVATE unblock_terminal Boost::headers fmt::fmt ICU::uc LibXml2::LibXml2)

add_common_tests(news_tests
  SOURCES tests/date_test.cpp tests/feed_test.cpp tests/source_test.cpp LIBRARIES unblock_news)
