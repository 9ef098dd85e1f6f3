// Sources and lists of them, as people type and save them.
#include "news/source.hpp"

#include <gmock/gmock.h>

#include "process/scratch_folder.hpp"

namespace {

using news::Listing;
using Listings = std::vector<Listing>;

Listings read_list(const std::string& content) {
  return news::read_source_list(process::ScratchFolder{}.write("list", content));
}

auto is_refused_for(const std::string& cause) {
  return testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause));
}

TEST(Source, OnlyAnEqualsSignBeforeTheSchemeEndsAName) {
  EXPECT_EQ(news::parse_listing("a=http://a/?b=c"), (Listing{"a", "http://a/?b=c"}));
  EXPECT_EQ(news::parse_listing("http://a/?b=c"), (Listing{"http://a/?b=c", "http://a/?b=c"}));
}

TEST(Source, APasswordIsNotRepeatedInTheRefusal) {
  EXPECT_THAT([] { news::parse_listing("http://me:secret@a/"); },
              testing::ThrowsMessage<std::invalid_argument>(Not(testing::HasSubstr("secret"))));
}

TEST(Source, TheTopicIsEncodedIntoEachPlaceholder) {
  const auto sources = news::make_sources({{"a", "http://a/%s?q=%s"}, {"b", "http://b/"}}, "x %s");
  EXPECT_EQ(sources.at(0).request.url.target, "/x%20%25s?q=x%20%25s");
  EXPECT_TRUE(sources.at(0).can_search);
  EXPECT_FALSE(sources.at(1).can_search);
}

TEST(SourceList, ReadsAsACleanOneDoesHoweverItWasSaved) {
  for (const char* content :
       {"a=http://a/\nb=http://b/#c\n", "\xEF\xBB\xBF# Mine\r\na=http://a/\r\n\r\nb=http://b/#c",
        "  a = http://a/ \t# First\r\xC2\xA0"
        "b=http://b/#c\r"}) {
    EXPECT_EQ(read_list(content), (Listings{{"a", "http://a/"}, {"b", "http://b/#c"}})) << content;
  }
}

TEST(SourceList, ReadsOpmlThroughItsFolders) {
  EXPECT_EQ(read_list("\xEF\xBB\xBF\n<?xml version='1.0'?><opml><body><outline text='Folder'>"
                      "<outline text='Q&A' xmlUrl='http://a/?b&c'/></outline>"
                      "<outline title='Titled' xmlurl='http://b/'/></body></opml>"),
            (Listings{{"Q&A", "http://a/?b&c"}, {"Titled", "http://b/"}}));
}

TEST(SourceList, ARefusalNamesTheCause) {
  EXPECT_THAT([] { read_list("# Nothing\n"); }, is_refused_for("no source"));
  EXPECT_THAT([] { read_list("http://a/\r\n\r\na.example\r\n"); }, is_refused_for("line 3"));
  EXPECT_THAT([] { read_list(std::string{"\xFF\xFEh\0t\0", 6}); }, is_refused_for("UTF-16"));
  EXPECT_THAT([] { read_list("caf\xE9=http://a/"); }, is_refused_for("not UTF-8"));
  EXPECT_THAT([] { read_list("<rss/>"); }, is_refused_for("not OPML"));
  EXPECT_THAT([] { news::read_source_list("/dev/zero"); }, is_refused_for("16 MiB"));
}

}  // namespace
