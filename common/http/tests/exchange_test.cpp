// Every reply is fed to the exchange whole, byte by byte, and in random pieces.
#include "http/exchange.hpp"

#include <gmock/gmock.h>
#include <sys/socket.h>

#include <array>

#include "http/limits.hpp"
#include "testing/server.hpp"
#include "testing/wire.hpp"

namespace {

using testing::HasSubstr;
using testing::StartsWith;

http::Request request_for(const std::string& url) {
  return {http::Url::parse(url)};
}

// "body: ...", "redirect: URL" or "KIND: cause". The server closes after the last piece.
std::string outcome_of(const std::vector<std::string_view>& pieces) {
  http::Exchange exchange{request_for("http://news.example/a/b")};
  exchange.take_outgoing();
  try {
    for (const std::string_view piece : pieces) exchange.received(piece);
    if (!exchange.is_done()) exchange.received("");
  } catch (const net::Error& error) {
    return std::string{name_of(error.kind())} + ": " + error.what();
  }
  if (const auto redirect = exchange.redirect()) return "redirect: " + redirect->url.text();
  return "body: " + exchange.take_response().body;
}

void expect(const std::string& reply, const testing::Matcher<std::string>& outcome) {
  for (const auto& pieces : rig::cuttings(reply)) {
    ASSERT_THAT(outcome_of(pieces), outcome)
        << reply.substr(0, 200) << "\nin " << pieces.size() << " pieces";
  }
}

const std::string chunked_head = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
const std::string gzip_header = "Content-Encoding: gzip\r\n";

TEST(Exchange, AsksForTheTargetOfTheHostAndMayBeSentAPartAtATime) {
  http::Exchange exchange{request_for("http://News.example:81/a b?q=1#part")};
  const std::string whole{exchange.outgoing()};
  EXPECT_THAT(whole, StartsWith("GET /a%20b?q=1 HTTP/1.1\r\nHost: news.example:81\r\n"));
  exchange.sent(5);
  EXPECT_EQ(exchange.take_outgoing(), whole.substr(5));
  EXPECT_EQ(exchange.outgoing(), "");
}

TEST(Exchange, ReadsABodyFramedByLengthByChunksOrByTheClose) {
  expect(rig::ok("hello") + "and what follows", "body: hello");
  expect(rig::ok(""), "body: ");
  expect(chunked_head + rig::chunked("hello, world", 5), "body: hello, world");
  expect(chunked_head + "2;note=x\r\nhi\r\n0\r\nLocation: /trailer\r\n\r\n", "body: hi");
  expect("HTTP/1.0 200 OK\r\n\r\nhello", "body: hello");
}

TEST(Exchange, InflatesGzipEvenInChunksOrInSeveralMembers) {
  const std::string text(40'000, 'a');
  expect(rig::reply("200 OK", gzip_header, rig::gzipped(text)), "body: " + text);
  expect(rig::reply("200 OK", gzip_header, rig::gzipped("one") + rig::gzipped("two")),
         "body: onetwo");
  expect("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n" + gzip_header + "\r\n" +
             rig::chunked(rig::gzipped("hello"), 3),
         "body: hello");
}

TEST(Exchange, WhatFollowsAWholeStreamIsIgnored) {
  using namespace std::string_literals;
  const std::string deflated = "\x78\x9C\xCB\xC8\x04\x00\x01\x3B\x00\xD2"s;
  const std::string no_length = "HTTP/1.0 200 OK\r\n" + gzip_header + "\r\n";
  for (const std::string& tail : {"\n"s, "\0\0\0\0"s, "<!-- cached -->"s, "\x1F\x8B?"s}) {
    const std::string members = rig::gzipped("h") + rig::gzipped("i") + tail;
    expect(rig::reply("200 OK", gzip_header, members), "body: hi");
    expect(no_length + members, "body: hi");
    expect(rig::reply("200 OK", "Content-Encoding: deflate\r\n", deflated + tail), "body: hi");
  }
}

TEST(Exchange, ALaterMemberMustBeWholeToo) {
  const std::string both = rig::gzipped("one") + rig::gzipped("two");
  const std::string cut = both.substr(0, both.size() - 2);
  expect(rig::reply("200 OK", gzip_header, cut), "protocol: the compressed body is cut short");
  expect(rig::reply("200 OK", gzip_header, cut + "??"), "protocol: the compressed body is damaged");
}

TEST(Exchange, ABombIsRefusedBeforeItsEndHasCome) {
  const std::string megabyte = rig::gzipped(std::string(1 << 20, 'x'));
  http::Exchange exchange{request_for("http://news.example/")};
  exchange.received("HTTP/1.0 200 OK\r\n" + gzip_header + "\r\n");
  for (int i = 0; i < 32; ++i) exchange.received(megabyte);
  EXPECT_THAT([&] { exchange.received(megabyte); },
              testing::ThrowsMessage<net::Error>(HasSubstr("over 32 MiB")));
}

TEST(Exchange, AnEmptyChunkedBodyMayComeInCrumbsToo) {
  for (const char* end : {"0\r\n\r\n", "00\r\n\r\n", "0;a\r\n\r\n", "0\r\nA: b\r\n\r\n"}) {
    expect(chunked_head + end, "body: ");
  }
  expect(chunked_head + "0\r\n\r", "protocol: the reply is cut short");
}

TEST(Exchange, AnErrorRemembersWhoseItIs) {
  try {
    http::Exchange{{http::Url::parse("http://news.example/"), 1}}.received("not HTTP");
    FAIL();
  } catch (const net::Error& error) {
    EXPECT_EQ(error.source(), 1);
  }
}

TEST(Exchange, SkipsInterimReplies) {
  expect(
      "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\n" + gzip_header + "\r\n" + rig::ok("x"),
      "body: x");
}

TEST(Exchange, ResolvesARedirectAgainstTheRequest) {
  expect(rig::redirect("../c d"), "redirect: http://news.example/c%20d");
  expect(rig::redirect("//other.example"), "redirect: http://other.example/");
  expect(rig::redirect("file:///etc/passwd"), StartsWith("protocol: a redirect cannot"));
  expect(rig::reply("301 Moved", "", ""), StartsWith("protocol: a redirect has no Location"));
}

TEST(Exchange, FollowsTenRedirectsAndNoMore) {
  http::Request request = request_for("http://news.example/");
  for (int i = 0; i < 10; ++i) {
    http::Exchange exchange{request};
    exchange.received(rig::redirect("/next"));
    request = exchange.redirect().value();
  }
  EXPECT_THROW(http::Exchange{request}.received(rig::redirect("/next")), net::Error);
}

TEST(Exchange, AnyOtherStatusIsAnErrorThatGivesIt) {
  expect(rig::reply("503 Busy", "", "later"), "status: the server answered 503 Busy");
  expect("HTTP/1.1 304 Not Modified\r\n\r\n", StartsWith("status: the server answered 304"));
}

TEST(Exchange, AReplyCutShortAnywhereIsAnError) {
  for (const std::string& reply :
       {rig::ok("hello"), chunked_head + rig::chunked("hello", 2),
        "HTTP/1.0 200 OK\r\n" + gzip_header + "\r\n" + rig::gzipped("a")}) {
    for (std::size_t size = 0; size < reply.size(); ++size) {
      expect(reply.substr(0, size), StartsWith("protocol: "));
    }
  }
}

TEST(Exchange, WhatIsNotHttpIsAProtocolError) {
  expect("220 mail.example ready\r\n", "protocol: the server does not speak HTTP");
  expect("HTTP/1.1 200 OK\r\nContent-Length: -1\r\n\r\n", StartsWith("protocol: "));
  expect(chunked_head + "zz\r\n", StartsWith("protocol: "));
  expect(rig::reply("200 OK", gzip_header, "not gzip"), HasSubstr("damaged"));
  expect(rig::reply("200 OK", "Content-Encoding: br\r\n", "x"), HasSubstr("unknown encoding"));
}

TEST(Exchange, AnIllFormedHeaderIsQuoted) {
  for (const std::string line :
       {"Script Notice: x", "No colon", "Caf\xE9: x", "Content-Length: x"}) {
    EXPECT_THAT(outcome_of({rig::reply("200 OK", "A: b\r\n" + line + "\r\n", "")}),
                HasSubstr("in the line '" + line + "'"));
  }
  EXPECT_THAT(outcome_of({"HTTP/1.1 OK\r\n\r\n"}), HasSubstr("in the line 'HTTP/1.1 OK'"));
  for (const char* body : {"a", "a\r\n\r\n"}) {
    EXPECT_THAT(outcome_of({"HTTP/1.1 200 OK\nA: b\n\n", body}), HasSubstr("ends with LF"));
  }
}

TEST(Exchange, HeadersMayFillTheirLimitButNotPassIt) {
  std::string headers;
  while (headers.size() < http::max_headers - 200) headers += "X: " + std::string(95, 'x') + "\r\n";
  expect(rig::reply("200 OK", headers, "x"), "body: x");
  expect(rig::reply("200 OK", headers + headers.substr(0, 300), "x"), StartsWith("limit: "));
  std::string interim;
  while (interim.size() <= http::max_headers) interim += "HTTP/1.1 100 Continue\r\n\r\n";
  expect(interim, StartsWith("limit: "));
}

TEST(Exchange, ABodyOverTheLimitIsRefusedHoweverItComes) {
  expect("HTTP/1.1 200 OK\r\nContent-Length: 33554433\r\n\r\nx", StartsWith("limit: "));
  const std::string huge(http::max_body + 1, 'x');
  for (const std::string& reply :
       {"HTTP/1.0 200 OK\r\n\r\n" + huge, chunked_head + rig::chunked(huge, 1 << 20),
        rig::reply("200 OK", gzip_header, rig::gzipped(huge))}) {
    EXPECT_THAT(outcome_of({reply}).substr(0, 40), StartsWith("limit: "));
  }
}

TEST(Exchange, PassesOnTheCharset) {
  http::Exchange exchange{request_for("http://news.example/")};
  exchange.received(rig::reply("200 OK", "Content-Type: text/xml; Charset=\"koi8-r\"\r\n", ""));
  EXPECT_EQ(exchange.take_response().charset, "koi8-r");
}

TEST(Exchange, TlsRecordsMayArriveInAnyPieces) {
  const std::string body(40'000, 'b');
  const rig::Server server{rig::ok(body), rig::Certificate::trusted};
  for (const std::size_t piece : {1, 7, 1000, 65536}) {
    http::Exchange exchange{server.request()};
    rig::Peer socket{server.port()};
    std::array<char, 65536> buffer;
    while (!exchange.is_done()) {
      socket.send(exchange.take_outgoing());
      const ssize_t count = ::recv(socket.fd(), buffer.data(), piece, 0);
      ASSERT_GE(count, 0);
      exchange.received({buffer.data(), static_cast<std::size_t>(count)});
    }
    EXPECT_EQ(exchange.take_response().body, body);
  }
}

TEST(Exchange, APlainServerOrACloseDuringTheHandshakeIsATlsError) {
  rig::server_context(rig::Certificate::trusted);  // Before the trust store is loaded.
  for (const std::string& bytes : {rig::ok("plain"), std::string{}}) {
    http::Exchange exchange{request_for("https://news.example/")};
    EXPECT_THAT([&] { exchange.received(bytes); }, testing::Throws<net::Error>(testing::Property(
                                                       &net::Error::kind, net::ErrorKind::tls)));
  }
}

}  // namespace
