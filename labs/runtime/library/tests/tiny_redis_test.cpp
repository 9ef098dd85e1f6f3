// The example, from outside: under Redis's own tools, and under clients that misbehave.
#include <csignal>

#include "testing/course.hpp"
#include "testing/server.hpp"

using testing::HasSubstr;
using testing::StartsWith;

namespace {

struct TinyRedis : testing::Test {
  ~TinyRedis() override {
    if (server.is_finished()) return;
    server.signal(SIGTERM);
    EXPECT_EQ(server.finish().status, 0);
  }

  process::Outcome tool(std::vector<std::string> words) const {
    words.insert(words.begin() + 1, {"-h", "127.0.0.1", "-p", std::to_string(port)});
    return process::run({words, {}, std::chrono::seconds{60}});
  }
  std::string ask(const std::string& request) const {
    rig::Peer client{port};
    client.send(request);
    return client.read_until("\r\n");
  }
  // Its PING is answered only once it has begun to wait.
  static void block(rig::Peer& client) {
    client.send("PING\r\nBLPOP jobs 0\r\n");
    client.read_until("PONG\r\n");
  }

  process::Child server{{{programs / "tiny_redis", "0"}, {}, std::chrono::seconds{120}}};
  const std::string greeting = server.read_line().value();
  const std::uint16_t port = std::stoi(greeting.substr(greeting.rfind(':') + 1));
};

TEST_F(TinyRedis, WorksWithRedisOwnTools) {
  if (process::run({{"sh", "-c", "command -v redis-cli"}}).status != 0)
    GTEST_SKIP() << "no redis-cli";
  EXPECT_EQ(tool({"redis-cli", "set", "k", "a\r\nb\r"}).out, "OK\n");
  EXPECT_EQ(tool({"redis-cli", "get", "k"}).out, "a\r\nb\r\n");
  EXPECT_THAT(tool({"redis-cli", "rpush", "k", "1"}).out, StartsWith("WRONGTYPE"));
  EXPECT_EQ(tool({"redis-cli", "blpop", "list", "0.01"}).out, "\n");
  EXPECT_EQ(tool({"redis-cli", "rpush", "list", "1", "2"}).out, "2\n");
  EXPECT_EQ(tool({"redis-cli", "blpop", "list", "0"}).out, "list\n1\n");
  EXPECT_EQ(tool({"redis-benchmark", "-t", "ping,set,get,rpush", "-n", "800", "-P", "16"}).status,
            0);
  EXPECT_EQ(ask("RPUSH mylist x\r\n"), ":801\r\n");
}

TEST_F(TinyRedis, ReadsARequestThatComesAByteAtATime) {
  rig::Peer client{port};
  for (const char byte : std::string{"*2\r\n$4\r\nPING\r\n$2\r\n\n\n\r\n"}) {
    client.send({&byte, 1});
    ask("PING\r\n");
  }
  EXPECT_EQ(client.read_until("\n\n\r\n"), "$2\r\n\n\n\r\n");
}

TEST_F(TinyRedis, AClientThatLeavesTakesNoItemWithIt) {
  rig::Peer pusher{port};
  for (const char* last_words : {"", "PING\r\n"}) {
    std::optional<rig::Peer> leaver{port};
    rig::Peer stayer{port};
    block(*leaver);
    block(stayer);
    server.signal(SIGSTOP);  // So that it hears of both in one turn.
    pusher.send("RPUSH jobs a\r\n");
    leaver->send(last_words);
    leaver.reset();
    server.signal(SIGCONT);
    EXPECT_THAT(stayer.read_until("a\r\n"), HasSubstr("jobs"));
  }
}

TEST_F(TinyRedis, ABadRequestCostsOnlyItsOwnClient) {
  for (const char* request :
       {"*x\r\n", "*1\r\nPING\r\n", "*1\r\n$-1\r\n", "*1\r\n$1\r\nPING\r\n", "*1\r\n$9999999\r\n",
        "*1\r\n$99999999999999999999999\r\n", "BLPOP a soon\r\n", "BLPOP a -1\r\n", "GET\r\n"}) {
    EXPECT_THAT(ask(request), StartsWith("-ERR")) << request;
  }
  EXPECT_THAT(ask(std::string((4 << 20) + 1, 'a')), StartsWith("-ERR"));
  EXPECT_EQ(ask("ping\n"), "+PONG\r\n");
}

TEST_F(TinyRedis, CtrlCEndsItCleanlyWhileAClientWaits) {
  rig::Peer client{port};
  block(client);
  server.signal(SIGINT);
  const process::Outcome outcome = server.finish();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
}

}  // namespace
