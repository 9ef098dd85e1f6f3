// other_design.hpp's chat server, as unlike the first as may be. Readers push single lines to one
// post office, which alone touches the outboxes. Those are queues. A client is greeted before it
// joins, and one task looks for the silent once a second.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>

struct Visitor {
  Visitor(const Context& context, std::size_t capacity) : exit{context}, outbox{capacity} {}

  StopSwitch exit;
  Queue<std::string> outbox;
  std::size_t waiting = 0;  // Bytes, with those that are being written.
  Clock::time_point heard_at = Clock::now();
};

struct Letter {
  long sender;
  std::string line;
};

struct PostOffice {
  Task<> sort(Context context) {
    while (true) {
      const Letter letter = co_await letters.pop(context);
      for (const auto& [id, visitor] : visitors) {
        if (id == letter.sender) continue;
        visitor->waiting += letter.line.size();
        const bool fits = visitor->waiting <= limits.max_unsent;
        if (!fits || !visitor->outbox.try_push(letter.line)) visitor->exit.request_stop();
      }
    }
  }

  Task<> sweep(Context context) {
    while (true) {
      co_await sleep_for(context, std::chrono::seconds{1});
      for (const auto& [id, visitor] : visitors) {
        if (Clock::now() - visitor->heard_at >= limits.max_silence) visitor->exit.request_stop();
      }
    }
  }

  static Task<> deliver(Context context, AsyncSocket& socket, Visitor& visitor) {
    while (true) {
      const std::string line = co_await visitor.outbox.pop(context);
      co_await socket.write_all(context, line);
      visitor.waiting -= line.size();
    }
  }

  Task<> collect(Context context, AsyncSocket& socket, long id) {
    Letter letter{id, ""};
    while (true) {
      const std::string bytes = co_await socket.read(context);
      if (bytes.empty()) co_return;
      visitors.at(id)->heard_at = Clock::now();
      for (const char byte : bytes) {
        letter.line += byte;
        if (letter.line.size() > limits.max_line) co_return;
        if (byte != '\n') continue;
        co_await letters.push(context, letter);
        letter.line.clear();
      }
    }
  }

  Task<> attend(Context context, AsyncSocket& socket) {
    Visitor visitor{context, limits.max_unsent};
    co_await socket.write_all(context, std::string{chat_greeting});
    const long id = ++last_id;
    visitors[id] = &visitor;
    const AtExit forget{[&] { visitors.erase(id); }};
    co_await with_scope(visitor.exit.context(), [&](Scope& scope) -> Task<> {
      scope.start([&](const Context& inner) { return deliver(inner, socket, visitor); });
      co_await collect(scope.context(), socket, id);
      scope.request_stop();
    });
  }

  Task<> admit(Scope& scope, AsyncSocket& door) {
    scope.start([this](const Context& inner) { return sort(inner); });
    scope.start([this](const Context& inner) { return sweep(inner); });
    while (true) {
      net::Descriptor descriptor = co_await door.accept(scope.context());
      auto socket = std::make_shared<AsyncSocket>(scope.context().reactor, std::move(descriptor));
      scope.start([this, socket](Context inner) -> Task<> {
        try {
          co_await attend(inner, *socket);
        } catch (const net::Error&) {
          co_return;
        }
      });
    }
  }

  ChatLimits limits;
  Queue<Letter> letters{2};
  std::map<long, Visitor*> visitors{};
  long last_id = 0;
};

inline Task<> serve_chat(Context context, net::Descriptor listener, ChatLimits limits) {
  PostOffice office{limits};
  AsyncSocket door{context.reactor, std::move(listener)};
  try {
    co_await with_scope(context, [&](Scope& scope) { return office.admit(scope, door); });
  } catch (const Stopped&) {
    co_return;
  }
}
