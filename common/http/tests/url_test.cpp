// URLs as people type them, and links as feeds have them.
#include "http/url.hpp"

#include <gtest/gtest.h>

using http::Url;

TEST(Url, IsTidiedWithoutChangingWhatItMeans) {
  EXPECT_EQ(Url::parse("HTTPS://A.example:443").text(), "https://a.example/");
  EXPECT_EQ(Url::parse("http://a.example/é %41%?x[]=1#f").target, "/%C3%A9%20%41%25?x%5B%5D=1");
  EXPECT_EQ(Url::parse("http://[::1]:81/").server, (net::Server{"::1", 81}));
  EXPECT_EQ(Url::parse("http://[::1]:81/").authority(), "[::1]:81");
}

TEST(Url, ALineBreakCannotStartAHeader) {
  EXPECT_EQ(Url::parse("http://a.example/\r\nX: 1").target, "/%0D%0AX:%201");
}

TEST(Url, RefusesWhatCannotBeFetched) {
  for (const char* text : {"", "a.example/feed", "ftp://a.example/", "http:///x", "http://a:0/",
                           "http://a:65536/", "http://a b/", "http://user:word@a/"}) {
    EXPECT_THROW(Url::parse(text), std::invalid_argument) << text;
  }
}

TEST(Url, ResolvesLinksAgainstABase) {
  const char* base = "http://a.example/b/c?d";
  EXPECT_EQ(http::resolve(base, "e"), "http://a.example/b/e");
  EXPECT_EQ(http::resolve(base, "../../e#f"), "http://a.example/e#f");
  EXPECT_EQ(http::resolve(base, "?e"), "http://a.example/b/c?e");
  EXPECT_EQ(http::resolve(base, "mailto:desk@a.example"), "mailto:desk@a.example");
}

TEST(Url, AQueryComesBackAsItWasEncoded) {
  const std::string topic = "a+b &c=é/%";
  EXPECT_EQ(http::query_of("/?q=" + http::percent_encode(topic) + "&flag"),
            (std::map<std::string, std::string>{{"q", topic}, {"flag", ""}}));
}
