// Feeds of each format, with the liberties that publishers take.
#include "news/feed.hpp"

#include <gmock/gmock.h>

#include "net/error.hpp"
#include "news/date.hpp"
#include "testing/wire.hpp"

namespace {

using news::Articles;

Articles read(const std::string& body, const std::string& charset = "") {
  return news::read_feed({http::Url::parse("http://a.example/feeds/all"), charset, body});
}

std::string title(const std::string& escaped) {
  return read(rig::rss({escaped})).at(0).title;
}

std::string atom(const std::string& entry) {
  return "<feed xmlns='http://www.w3.org/2005/Atom' xml:base='/base/'><entry>" + entry +
         "</entry></feed>";
}

TEST(Feed, ReadsRss) {
  EXPECT_EQ(read(R"(<rss xmlns:m="urn:media"><channel><title>Not this</title>
      <item><m:title>Nor this</m:title><title> Two
        lines </title><link>one</link><pubDate>Sun, 01 Mar 2026 04:30:00 EST</pubDate></item>
      <item><guid>https://a.example/two</guid></item>
      <item><guid isPermaLink="false">https://a.example/id</guid></item></channel></rss>)"),
            (Articles{{"Two lines", "http://a.example/feeds/one", "2026-03-01T09:30:00Z"},
                      {"", "https://a.example/two", {}},
                      {"", {}, {}}}));
}

TEST(Feed, ReadsRssOne) {
  EXPECT_EQ(read(R"(<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
      xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel/>
      <item><title>One</title><dc:date>2026-03-01</dc:date></item></r:RDF>)"),
            (Articles{{"One", {}, "2026-03-01T00:00:00Z"}}));
}

TEST(Feed, ReadsAtomWithItsBaseAndFallsBackOnTheUpdate) {
  EXPECT_EQ(read(atom("<title>One</title><link rel='self' href='no'/><link href='yes'/>"
                      "<updated>2026-03-01T09:30:00.5Z</updated>")),
            (Articles{{"One", "http://a.example/base/yes", "2026-03-01T09:30:00Z"}}));
}

TEST(Feed, AtomSaysWhetherATitleIsHtmlAndJsonFeedsNeverIs) {
  EXPECT_EQ(read(atom("<title>&lt;b>x&lt;/b></title>")).at(0).title, "<b>x</b>");
  EXPECT_EQ(read(atom("<title type='html'>&lt;b>x&lt;/b></title>")).at(0).title, "x");
  EXPECT_EQ(read(atom("<title type='xhtml'><div>a <b>x</b></div></title>")).at(0).title, "a x");
  EXPECT_EQ(read(R"({"version": "https://jsonfeed.org/version/1.1",
                     "items": [{"title": "<b>x</b>", "url": 7}]})"),
            (Articles{{"<b>x</b>", {}, {}}}));
}

TEST(Feed, AnRssTitleLosesItsMarkupAndKeepsItsText) {
  EXPECT_EQ(title("<![CDATA[<em>R&amp;D</em>]]>"), "R&D");
  EXPECT_EQ(title("vector&lt;int> is x &lt; y"), "vector<int> is x < y");
  EXPECT_EQ(title("Q&A: caf&eacute;&nbsp;life"), "Q&A: café life");
}

TEST(Feed, TheEncodingIsTheOneDeclared) {
  const std::string latin = rig::rss({"caf\xE9"});
  EXPECT_EQ(read(latin, "ISO-8859-1").at(0).title, "café");
  EXPECT_EQ(read("\n<?xml version='1.0' encoding='ISO-8859-1'?>" + latin).at(0).title, "café");
  EXPECT_EQ(read("\xEF\xBB\xBF" + rig::rss({"café"}), "ISO-8859-1").at(0).title, "café");
  EXPECT_THROW(read(latin), net::Error);
}

TEST(Feed, NoEntityIsLoadedOrExpanded) {
  EXPECT_EQ(read("<!DOCTYPE rss [<!ENTITY e SYSTEM 'file:///etc/passwd'>]>" + rig::rss({"&e;"})),
            (Articles{{"&e;", {}, {}}}));
}

TEST(Feed, AnythingElseIsAFeedError) {
  for (const char* body : {"", "hello", "<html/>", "<rss/>", "<rss><channel>", "{}", "{\"a\":"}) {
    EXPECT_THAT([&] { read(body); }, testing::Throws<net::Error>(testing::Property(
                                         &net::Error::kind, net::ErrorKind::feed)))
        << body;
  }
}

TEST(Date, EachFormComesOutAsUtc) {
  for (const char* text :
       {"Sun, 1 Mar 2026 09:30:00 GMT", "01 March 26 01:30 PST", "Sun, 01 Mar 2026 15:00:00 +0530",
        "2026-03-01T09:30:00", "2026-03-01 09:30Z", "2026-02-28T23:30:00.123-10:00"}) {
    EXPECT_EQ(news::read_date(text), "2026-03-01T09:30:00Z") << text;
  }
}

TEST(Date, WhatNamesNoOneMomentIsUnreadable) {
  for (const char* text :
       {"", "yesterday", "2026-02-30", "2026-03-01T25:00:00Z", "1 Mar 2026 09:30 IST"}) {
    EXPECT_EQ(news::read_date(text), std::nullopt) << text;
  }
}

}  // namespace
