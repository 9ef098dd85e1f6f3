// Stage 8: the chat server, as straight-line code. It goes after a runtime.
#pragma once

#include <sys/socket.h>

#include <cerrno>
#include <list>
#include <string>
#include <utility>

#include "task.hpp"

class ChatRoom {
 public:
  explicit ChatRoom(ChatLimits limits) : limits_{limits} {}

  // One client's whole life.
  Task<> serve(Context context, net::Descriptor descriptor) {
    Client client{context, std::move(descriptor)};
    clients_.push_back(&client);
    const AtExit leave{[&] { clients_.remove(&client); }};
    try {
      co_await with_scope(client.drop.context(), [&](Scope& scope) {
        scope.start([&](const Context& inner) { return write_to(inner, client); });
        return read_from(scope.context(), client);
      });
    } catch (const net::Error&) {
      co_return;  // Its socket failed, or it fell silent.
    } catch (const Stopped&) {
      co_return;  // It was dropped, or the whole server is stopping.
    }
  }

 private:
  struct Client {
    Client(const Context& context, net::Descriptor descriptor)
        : socket{context.reactor, std::move(descriptor)}, drop{context} {}

    AsyncSocket socket;
    StopSwitch drop;
    std::string unsent{chat_greeting};
    Condition has_unsent;
  };

  Task<> read_from(Context context, Client& client) {
    const auto read = [&](const Context& limited) { return client.socket.read(limited); };
    std::string heard;
    while (true) {
      const std::string bytes = co_await with_deadline(context, limits_.max_silence, read);
      heard += bytes;
      relay_whole_lines(client, heard);
      if (bytes.empty() || heard.size() >= limits_.max_line) break;
    }
    client.drop.request_stop();
  }

  static Task<> write_to(Context context, Client& client) {
    while (true) {
      while (client.unsent.empty()) co_await client.has_unsent.wait(context);
      co_await client.socket.writable(context);
      send_what_fits(client);
    }
  }

  // It never waits, so a reader may call it too.
  static void send_what_fits(Client& client) {
    std::string& unsent = client.unsent;
    while (!unsent.empty()) {
      const ssize_t count = ::send(client.socket.fd(), unsent.data(), unsent.size(), MSG_NOSIGNAL);
      if (count >= 0) {
        unsent.erase(0, count);
      } else if (errno == EWOULDBLOCK) {
        return;
      } else {
        // If it has closed, its last lines may be unread. Its reader drops it when it has those.
        if (errno != EPIPE && errno != ECONNRESET) client.drop.request_stop();
        unsent.clear();
      }
    }
    unsent.shrink_to_fit();
  }

  // Takes them out of `heard`, up to the first that is too long. It never waits, so no client can
  // come or go in the middle of the loop.
  void relay_whole_lines(const Client& speaker, std::string& heard) {
    std::size_t whole = 0;
    while (heard.find('\n', whole) - whole < limits_.max_line) whole = heard.find('\n', whole) + 1;
    if (whole == 0) return;
    for (Client* const client : clients_) {
      if (client == &speaker) continue;
      client->unsent.append(heard, 0, whole);
      client->has_unsent.notify_one();
      // A crowd can pass the limit before the writer has run. So try to send, and then judge.
      if (client->unsent.size() > limits_.max_unsent) send_what_fits(*client);
      if (client->unsent.size() > limits_.max_unsent) client->drop.request_stop();
    }
    heard.erase(0, whole);
  }

  ChatLimits limits_;
  std::list<Client*> clients_;
};

inline Task<> serve_chat(Context context, net::Descriptor listener, ChatLimits limits) {
  AsyncSocket door{context.reactor, std::move(listener)};
  ChatRoom room{limits};  // Not in the scope's body, which may end before its children.
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    while (true) {
      net::Descriptor client = co_await door.accept(scope.context());
      scope.start([&room, owned = std::move(client)](const Context& inner) mutable {
        return room.serve(inner, std::move(owned));
      });
    }
  });
}
