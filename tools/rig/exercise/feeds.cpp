// Feeds of one article, and their titles.
#include "exercise/feeds.hpp"

inline namespace unblock_helpers {

std::string titles_of(const news::Articles& articles) {
  std::string titles;
  for (const news::Article& article : articles) {
    titles += (titles.empty() ? "" : ", ") + article.title;
  }
  return titles;
}

std::string feed_reply(const std::string& title) {
  return rig::ok(rig::rss({title}));
}

rig::Server::Script answers_after(int milliseconds, const std::string& title) {
  return [=](rig::Peer& peer) {
    peer.read_request();
    std::this_thread::sleep_for(std::chrono::milliseconds{milliseconds});
    peer.send(feed_reply(title));
  };
}

rig::Server::Script answers_when(const std::atomic<bool>& may_answer, const std::string& title) {
  return [&may_answer, title](rig::Peer& peer) {
    peer.read_request();
    if (rig::eventually([&] { return may_answer.load(); })) peer.send(feed_reply(title));
  };
}

int times_asked(const rig::Server& server) {
  rig::Peer last{server.port()};  // A server accepts in order.
  last.send("\r\n\r\n");
  last.read_exactly(1);
  return server.connections() - 1;
}

}  // namespace unblock_helpers
