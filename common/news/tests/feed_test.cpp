// Feeds of each format, with the liberties that publishers take.
#include "news/feed.hpp"

#include <gmock/gmock.h>

#include "net/error.hpp"
#include "news/limits.hpp"
#include "news/mend.hpp"
#include "testing/wire.hpp"

namespace {

using news::Articles;
using testing::HasSubstr;
using namespace std::string_literals;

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

// "KIND: cause"
std::string refusal(const std::string& body, const std::string& charset = "") {
  try {
    read(body, charset);
  } catch (const net::Error& error) {
    return std::string{name_of(error.kind())} + ": " + error.what();
  }
  return "none";
}

// `count` copies of `text`, with each one's number in place of a #.
std::string times(std::size_t count, const std::string& text) {
  const std::size_t mark = text.find('#');
  std::string all;
  for (std::size_t i = 0; i < count; ++i) {
    all += mark == std::string::npos ? text : std::string{text}.replace(mark, 1, std::to_string(i));
  }
  return all;
}

std::string in_channel(const std::string& content) {
  return "<rss><channel>" + content + "</channel></rss>";
}

std::string json_feed(const std::string& items) {
  return R"({"version": "https://jsonfeed.org/version/1.1", "items": [)" + items + "]}";
}

std::string in_utf16(const std::string& latin) {
  std::string bytes = "\xFF\xFE";
  for (const char c : latin) bytes += {c, '\0'};
  return bytes;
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

TEST(Feed, ALabelMeansWhatItDoesToABrowser) {
  for (const auto& [label, bytes, text] :
       std::vector<std::array<std::string, 3>>{{"ISO-8859-1", "It\x92s \x80\x9D", "It’s €\u009D"},
                                               {"Latin-1", "\x85", "…"},
                                               {"us-ascii", "caf\xE9", "café"},
                                               {"utf8", "café", "café"},
                                               {"iso_8859-9", "\x93\xF0", "“ğ"},
                                               {"TIS-620", "\xA1\x85", "ก…"},
                                               {"iso-8859-8-i", "\xE0", "א"},
                                               {"ISO-8859-16", "\xAA\xE3\xE9", "Șăé"},
                                               {"KOI8-U", "\xAE\xA6", "ўі"},
                                               {"x-mac-ukrainian", "\xB6", "ґ"},
                                               {"GB2312", "\x86\xB4\x80\x94\x39\xFC\x36", "喆€😀"},
                                               {"Big5", "\xA1\x45\x9D\xEF", "‧嘅"},
                                               {"Shift_JIS", "~\\\x87\x40", "~\\①"},
                                               {"EUC-JP", "~\xAD\xA1", "~①"},
                                               {"EUC-KR", "\x8C\x63", "똠"},
                                               {"ks_c_5601-1987", "\\\x8C\x63", "\\똠"}}) {
    EXPECT_EQ(read(rig::rss({bytes}), label).at(0).title, text) << label;
  }
}

TEST(Feed, ANumericReferenceMeansWhatItDoesInHtml) {
  for (const char* written :
       {"It&#146;s", "It&#x92;s", "It&#0146s", "It&amp;#146;s", "<![CDATA[It&#146;s]]>"}) {
    EXPECT_EQ(title(written), "It’s") << written;
  }
  EXPECT_EQ(title("&#128;&#129;&#159;&#161;"), "€\u0081Ÿ¡");
  EXPECT_EQ(read(atom("<title>&#151; &amp;#151;</title>")).at(0).title, "— &#151;");
  EXPECT_EQ(read(atom("<link href='http://a/&#150;'/>")).at(0).url, "http://a/–");
}

TEST(Feed, BlocksInATitleAreKeptApart) {
  const std::string html = "a<p>b</p>c<h2>d<i>e</i></h2><table><td>f</td><td>g</td></table>";
  for (const std::string& written : {"'xhtml'>" + html, "'html'><![CDATA[" + html + "]]>"}) {
    EXPECT_EQ(read(atom("<title type=" + written + "</title>")).at(0).title, "a b c de f g");
  }
}

TEST(Feed, ALongNameIsReadWhereverTheParsersReadsEnd) {
  const std::string name = times(300, "語");
  const std::string element = "<" + name + " " + name + "=''></" + name + "><item/>";
  for (std::size_t padding = 0; padding < 4200; padding += 7) {
    ASSERT_EQ(refusal(in_channel(std::string(padding, ' ') + element)), "none") << padding;
  }
}

TEST(Feed, ItIsDecodedBeforeItIsMended) {
  EXPECT_EQ(read(rig::rss({"\x1B$B$3$&$$$&\x1B(B & co"}), "ISO-2022-JP").at(0).title,
            "こういう & co");
  const std::string utf16 = in_utf16(rig::rss({"Mar&eacute;e & caf\xE9"}));
  EXPECT_EQ(read(utf16).at(0).title, "Marée & café");
  EXPECT_EQ(read(utf16.substr(2), "UTF-16").at(0).title, "Marée & café");
  EXPECT_EQ(read(rig::rss({times(9000, "\x80")}), "windows-1252").at(0).title, times(9000, "€"));
}

TEST(Feed, ATagThatIsOnlyTalkedAboutStaysInAnRssTitle) {
  for (const std::string text : {"Why <bridge> matters", "The <Suspense /> tag", "One </div> more",
                                 "On <img>", "a <b and c> d", "What <!-- --> hides"}) {
    EXPECT_EQ(title("<![CDATA[" + text + "]]>"), text);
  }
  EXPECT_EQ(title("<![CDATA[<B>Why</b> <bridge><br>matters<img alt='>'>]]>"),
            "Why <bridge> matters");
  EXPECT_EQ(title("<![CDATA[<p>a</p><!-- b --><p>c&#33;</p><script>d</script>]]>"), "a c!");
}

TEST(Feed, ArticlesAreFoundWhereverTheyStand) {
  for (const char* body : {
           "<rss><channel/><item><title>One</title></item></rss>",
           "<rss><item><title>One</title></item></rss>",
           "<rss><channel><items><Item><Title>One</Title></Item></items></channel></rss>",
           "<rss xmlns='urn:a'><channel><item xmlns=''><title>One</title></item></channel></rss>",
           "<rss xmlns='urn:a'><channel><item><title xmlns=''>One</title></item></channel></rss>",
           "<rss><channel xmlns='urn:a'><item><title>One</title></item></channel></rss>",
           "<rss><channel><item xmlns='urn:a'/><item><title>One</title></item></channel></rss>",
           ("<rss><item xmlns='urn:a'><title><item "
            "xmlns=''><title>One</title></item></title></item></rss>"),
           "<RDF><channel><item resource='1'/></channel><item><title>One</title></item></RDF>",
           "<feed xmlns='urn:a'><all><entry xmlns=''><title>One</title></entry></all></feed>",
       }) {
    EXPECT_EQ(read(body), (Articles{{"One", {}, {}}})) << body;
  }
  EXPECT_EQ(read(in_channel("<m:item xmlns:m='urn:media'/>")), Articles{});
}

TEST(Feed, ACharacterThatXmlForbidsIsDropped) {
  EXPECT_EQ(title("a\b\0\uFFFFz\fb<![CDATA[\x1B!]]>"s), "az b!");
  EXPECT_EQ(title("a&#0;&#x1F;&#xFFFE;&#xD800;&#99999999999999999999;z&#11;b"), "az b");
  EXPECT_EQ(title("&#xD83D;&#56832; &#x000000000041; &#; ]]>"), "😀 A &#; ]]>");
}

TEST(Feed, WhatIsNotAnElementOrIsAfterTheRootDoesNoHarm) {
  const std::string feed = rig::rss({"O<!-- a -- b -->n<?php & ?>e"});
  for (const std::string& body :
       {feed + "<script src='a'></script>", feed + "Served in 3 ms \xFF\0<"s, feed + feed,
        "<!-- Hello --><?xml version='1.1'?>" + feed,
        "<!DOCTYPE rss [<!-- it's --><!ATTLIST item a CDATA '>]'>]>" + feed,
        "<!DOCTYPE rss [<!ENTITY a 'b'> <!-- c --> %d; <?e?>\n]>" + feed,
        json_feed(R"({"title": "One", "id": "\"}"})") + "<!-- cached -->"}) {
    EXPECT_EQ(read(body), (Articles{{"One", {}, {}}})) << body;
  }
}

TEST(Feed, AnAtomEntrysAddressMayBeItsIdOrHaveItsRelationInFull) {
  const std::string id = "<id> https://a.example/id </id>";
  EXPECT_EQ(read(atom(id)).at(0).url, "https://a.example/id");
  EXPECT_EQ(read(atom("<id>tag:a.example,2026:1</id>")).at(0).url, std::nullopt);
  const std::string link =
      "<link rel='http://www.iana.org/assignments/relation/alternate' href='/1'/>";
  EXPECT_EQ(read(atom(id + link)).at(0).url, "http://a.example/1");
}

TEST(Feed, AWebPageIsCalledOne) {
  for (const std::string& body :
       {"<!DOCTYPE html>Hello"s, "<HTML lang=en><p>caf\xE9"s, "<!-- a -->\n<head><meta a>"s,
        "<?xml version='1.0'?><html/>"s, "Oops<br>"s, in_utf16("<html>"), times(300, "<div>")}) {
    EXPECT_EQ(refusal(body), "feed: the body is not a feed: it is a web page") << body;
  }
}

TEST(Feed, ARefusalNamesTheCause) {
  const std::string latin = in_channel("\n<![CDATA[\xE9]]>");
  EXPECT_THAT(refusal(latin), HasSubstr("line 2: its bytes are not in its encoding, UTF-8"));
  for (const std::string charset : {"EUC-JP", "Shift_JIS", "UTF-16"}) {
    EXPECT_THAT(refusal(in_channel("\xFF"), charset), HasSubstr("not in its encoding, " + charset));
  }
  EXPECT_THAT(refusal(latin, "runes"), HasSubstr("its encoding is unknown: runes"));
  EXPECT_THAT(refusal(latin, "ASCII//IGNORE"), HasSubstr("its encoding is unknown"));
  EXPECT_THAT(refusal(in_channel("<!--\n--><br>")), HasSubstr("line 2: <br> is not closed"));
  EXPECT_THAT(refusal(in_channel("1 < 2")), HasSubstr("a < begins no tag"));
  EXPECT_THAT(refusal(in_channel("\n\n<a b=c/>")), HasSubstr("line 3: a tag is broken"));
  EXPECT_THAT(refusal(in_channel("<![CDATA[")), HasSubstr("a CDATA section never ends"));
  EXPECT_THAT(refusal("<?xml?>\n\n<rss><a b='"), HasSubstr("line 3: it is cut short inside <rss>"));
  EXPECT_THAT(refusal(" \n"), testing::EndsWith("it is empty"));
  EXPECT_THAT(refusal("<rss><channel>"), HasSubstr("cut short inside <channel>"));
}

TEST(Feed, WhatIsJustWithinALimitIsRead) {
  EXPECT_EQ(read(in_channel(times(50'000, "<item/>"))).size(), 50'000);
  EXPECT_EQ(read(in_channel("<item" + times(1000, " a#=''") + "/>")).size(), 1);
  EXPECT_EQ(read(in_channel(times(253, "<a>") + "<item/>" + times(253, "</a>"))).size(), 1);
  EXPECT_EQ(title(std::string(65'536, 'a')).size(), 65'536);
}

TEST(Feed, PastALimitItIsRefusedOnEveryPath) {
  namespace limits = news::limits;
  const auto expect = [](const news::Limit& limit, const std::string& body) {
    EXPECT_EQ(refusal(body), "limit: the feed is too much to read: it has "s + limit.description);
  };
  const std::string text(16'000, 'a');
  expect(limits::articles, in_channel(times(50'001, "<item/>")));
  expect(limits::articles, json_feed(times(50'000, "{},") + "{}"));
  expect(limits::title, rig::rss({times(5, text)}));
  expect(limits::title, atom("<title type='html'>" + times(5, text) + "</title>"));
  expect(limits::title, json_feed(R"({"title": ")" + times(5, text) + R"("})"));
  expect(limits::link, atom("<link href='" + text + text + "'/>"));
  expect(limits::link, "<feed xml:base='http://a/" + text + text + "'/>");
  expect(limits::link, json_feed(R"({"url": ")" + text + text + R"("})"));
  expect(limits::kept, json_feed(times(530, R"({"url": "http://)" + text + R"("},)") + "{}"));
  expect(limits::kept, rig::rss(std::vector(530, text)));
  expect(limits::resolved,
         "<feed xml:base='/" + text + "'>" + times(300, "<a xml:base='?'/>") + "</feed>");
  expect(limits::nodes, in_channel(times(500'000, "<![CDATA[]]>")));
  expect(limits::nodes, json_feed(times(500'000, "0,") + "0"));
  expect(limits::depth, in_channel(times(255, "<a>")));
  expect(limits::depth, json_feed(times(255, "[")));
  expect(limits::attributes, in_utf16(in_channel("<a" + times(1001, " a#=''") + "/>")));
  expect(limits::large_tags, in_channel(times(21, "<a" + times(101, " a#=''") + "/>")));
  expect(limits::names, in_channel(times(10'000, "<a#/>")));
  expect(limits::names, in_channel(times(10'000, "<a xmlns='urn:#'/>")));
  expect(limits::name, in_channel("<a xmlns='" + text + "'/>"));
  expect(limits::namespaces, in_channel(times(101, "<a xmlns:n#='urn:a'>")));
  expect(limits::references, in_channel(std::string(2'000'001, '&')));
}

TEST(Feed, ALimitHoldsForAFeedThatNeedsMendingToo) {
  const std::string crowded = "<a" + times(1001, " a#=''") + "/>";
  const std::string long_name = "<a" + std::string(9000, 'a') + "/>";
  for (const std::string& content :
       {crowded, long_name, times(10'000, "<a#/>"), times(255, "<a>"), times(2'000'001, "&lt;")}) {
    EXPECT_THAT(refusal(in_channel(content)), testing::StartsWith("limit: "));
    EXPECT_THAT(refusal(in_channel("&" + content)), testing::StartsWith("limit: "));
  }
}

TEST(Feed, WhatOnlyLooksLikeMarkupCountsTowardsNoLimit) {
  const std::string lookalike = "<a" + times(1001, " a#=''") + "/>" + std::string(2'000'001, '&');
  for (const std::string& content :
       {"<![CDATA[" + lookalike + "]]>", "<!--" + lookalike + "-->", times(10'001, "<?a#?>")}) {
    EXPECT_EQ(read(in_channel(content + "<item/>")).size(), 1);
  }
}

TEST(Feed, MendingMakesNoNewMarkup) {
  for (const std::string& body : {in_channel("<a b='1'<!-- --> c='2'/>"),
                                  in_channel("<&#0;!-- -->"), "&#0;" + in_channel("")}) {
    EXPECT_THAT(refusal(body), testing::StartsWith("feed: ")) << body;
  }
}

// Time is not tested, so this asks whether the parser is spared what would take it long.
TEST(Feed, WhatIsDearIsCountedBeforeTheParserSeesIt) {
  const std::string crowded = "<a" + times(1001, " a#=''") + "/>";
  const std::string text(9000, 'a');
  for (const std::string& content :
       {crowded, "<!--" + text + "-->", "<?a?>"s, "<!--><![CDATA[-->" + crowded + "]]>"}) {
    EXPECT_FALSE(news::is_cheap_to_try(in_channel(content))) << content.substr(0, 20);
  }
  for (const std::string& content : {crowded, "<" + text + "/>", "<a xmlns='" + text + "'/>"}) {
    EXPECT_THROW(news::mend(in_channel(content)), news::OverLimit) << content.substr(0, 20);
  }
  EXPECT_TRUE(
      news::is_cheap_to_try("<?xml?><?style?>" + in_channel("<!-- a --><a>" + text + "<![CDATA[<?" +
                                                            crowded + "]]></a>")));
}

TEST(Feed, AFlawAtTheEndRepeatsNoArticle) {
  EXPECT_EQ(read(in_channel(times(3000, "<item/>") + "&")).size(), 3000);
}

TEST(Feed, ALinkIsTheSameWhetherOrNotTheFeedIsMended) {
  for (const std::string flaw : {"", "&"}) {
    EXPECT_EQ(read(atom("<link href='?a&amp;b&#38;c'/>" + flaw)).at(0).url,
              "http://a.example/base/?a&b&c");
  }
}

TEST(Feed, APrefixThatIsNeverDeclaredIsStillAnothers) {
  EXPECT_EQ(read(in_channel("<m:item/><item m:resource='1'><m:title>No</m:title></item>")),
            (Articles{{"", {}, {}}}));
}

TEST(Feed, ABaseLastsAsLongAsItsElement) {
  const std::string item = "<item><link>1</link></item>";
  EXPECT_EQ(read(in_channel("<a xml:base='/a/'>" + item + "</a>" + item)),
            (Articles{{"", "http://a.example/a/1", {}}, {"", "http://a.example/feeds/1", {}}}));
}

TEST(Feed, ATitleKeepsNoMemoryForItsPadding) {
  EXPECT_LT(read(rig::rss({"One" + std::string(60'000, ' ')})).at(0).title.capacity(), 100);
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

}  // namespace
