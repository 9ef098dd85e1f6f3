// Sources and lists of them, as people type and save them.
#include "news/source.hpp"

#include <gmock/gmock.h>

#include "news/report.hpp"
#include "process/scratch_folder.hpp"

namespace {

using news::Listing;
using Listings = std::vector<Listing>;

void none_is_left_out(const std::string& what) {
  ADD_FAILURE() << what;
}

Listings read_list(const std::string& content) {
  return news::read_source_list(process::ScratchFolder{}.write("list", content), none_is_left_out);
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

TEST(SourceList, AnExportsEntryThatCannotBeFetchedIsNamedAndLeftOut) {
  using testing::HasSubstr;
  std::vector<std::string> left_out;
  const Listings listings = news::parse_source_list(
      R"(<opml><body><outline text="Letter" xmlUrl="newsletter:12"/>
         <outline text="Old" xmlUrl="feed://a/"/><outline text="Safe" xmlUrl="FEED:https://b/"/>
         <outline text="Paid" xmlUrl="https://me:secret@c/"/><outline xmlUrl="exec:news.sh"/>
         <outline text="Blank" type="rss" xmlUrl=""/></body></opml>)",
      [&](const std::string& what) { left_out.push_back(what); });
  EXPECT_EQ(listings, (Listings{{"Old", "http://a/"}, {"Safe", "https://b/"}}));
  EXPECT_THAT(left_out, ElementsAre(HasSubstr("line 1: left out Letter"),
                                    AllOf(HasSubstr("Paid"), Not(HasSubstr("secret"))),
                                    HasSubstr("exec:news.sh"), HasSubstr("Blank")));
  EXPECT_THAT([] { read_list("http://a/\nnewsletter:12"); }, is_refused_for("line 2"));
}

TEST(SourceList, AnEntryIsNamedOnceAndWithItsLineThoughTheExportNeedsMending) {
  std::vector<std::string> left_out;
  news::parse_source_list(
      "<?xml version='1.0'?>\n<opml><outline type='rss' text='Folder'>\n"
      "<outline text='Letter' xmlUrl='newsletter:12'/><outline xmlUrl='http://a/?b&c'/>"
      "</outline></opml>",
      [&](const std::string& what) { left_out.push_back(what); });
  EXPECT_THAT(left_out, ElementsAre(testing::HasSubstr("line 3: left out Letter")));
}

TEST(Topic, MatchesWhateverTheCaseInAnyScript) {
  const auto matches = [](const std::string& topic, const std::string& title) {
    const auto sources = news::make_sources({{"a", "http://a/"}}, topic);
    news::Report report{topic, sources};
    report.add(sources.at(0), {{title, {}, {}}});
    return !report.articles(sources.at(0)).empty();
  };
  EXPECT_TRUE(matches("österreich", "Aus Österreich"));
  EXPECT_TRUE(matches("o\u0308sterreich", "ÖSTERREICH"));
  EXPECT_TRUE(matches("МОСКВА", "Москва"));
  EXPECT_TRUE(matches("οδός", "ΟΔΌΣ"));
  EXPECT_TRUE(matches("STRASSE", "Straße"));
  EXPECT_TRUE(matches("istanbul ışık", "İSTANBUL IŞIK"));
  EXPECT_FALSE(matches("cafe", "Café"));
  EXPECT_FALSE(matches("하", "한"));
}

TEST(SourceList, ARefusalNamesTheCause) {
  EXPECT_THAT([] { read_list("# Nothing\n"); }, is_refused_for("no source"));
  EXPECT_THAT([] { read_list("http://a/\r\n\r\na.example\r\n"); }, is_refused_for("line 3"));
  EXPECT_THAT([] { read_list(std::string{"\xFF\xFEh\0t\0", 6}); }, is_refused_for("UTF-16"));
  EXPECT_THAT([] { read_list("caf\xE9=http://a/"); }, is_refused_for("not UTF-8"));
  EXPECT_THAT([] { read_list("<rss/>"); }, is_refused_for("not OPML"));
  EXPECT_THAT([] { news::read_source_list("/dev/zero", none_is_left_out); },
              is_refused_for("16 MiB"));
}

}  // namespace
