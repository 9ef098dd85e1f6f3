// The third part of wrong.hpp: wrong servers, and wrong sockets under a right server.
//
// Stage 8.
// - shared_part: whole lines.*nobody has said that
// - error_escapes: has gone.*serve_chat has thrown
// - writer_stays: has gone.*has not closed that socket
// - no_bound: never reads.*has no bound
// - measures_rest: too long.*longer than max_line
// - one_deadline: been silent.*has broken no rule
// - slow_watch: to within a second.*Ann is still there
// - polls_outbox: nothing to do.*has woken
// - keeps_heard: grown by a megabyte
// - shared_buffer: any bytes.*Bob has been sent
// - full_means_done: slow client.*nobody has said that
// - part_by_number: too long.*has broken no rule
// - measures_all: a great deal.*has broken no rule
// - part_is_silence: been silent.*Cat has been dropped
// - flushes_at_stop: random crowds.*(has not ended|has not closed)
// - drops_lines: random crowds.*(not the earlier|has not been sent)
// - skips_after_drop: several slow clients.*has not been sent
// - greets_outside: has gone.*serve_chat has thrown
// - relays_part: when clients go.*nobody has said that
// - waits_in_list: middle of a relay.*had been freed
// - leaks_part: random crowds.*Shrunk.*never freed
// - shared_rest: random crowds.*(nobody has said that|has been sent)
// - failed_by_number: has gone.*has broken no rule
// - pause_grows: no descriptor left.*has not been greeted
// Challenges of stage 8.
// - drops_at_failed_send: all of a paste
// - judges_first: a crowd that all speak
#pragma once

#include <chrono>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>

// What the faulty sockets share. A real mistake would have it in a static variable.
struct Statics {
  std::string rest;
  std::string buffer;
  std::set<int> failed;
};

class FaultySocket : public AsyncSocket {
 public:
  FaultySocket(Reactor& loop, net::Descriptor descriptor, Statics& statics)
      : AsyncSocket{loop, std::move(descriptor)}, statics_{statics} {}

  Task<std::string> read_some(Context context) {
    if (bug("failed_by_number") && statics_.failed.contains(fd())) co_return "";
    std::string own;
    std::string& buffer = bug("shared_buffer") ? statics_.buffer : own;
    try {
      own = co_await read(context);
    } catch (const net::Error&) {
      statics_.failed.insert(fd());
      throw;
    }
    buffer = own;
    if (bug("shared_buffer") && !own.empty()) co_await sleep_for(context, {});  // To be fair.
    co_return buffer;
  }

  Task<> write(Context context, std::string bytes) {
    std::string& rest = bug("shared_rest") ? statics_.rest : bytes;
    for (bool is_first = true; !(is_first ? bytes : rest).empty(); is_first = false) {
      const std::string next = is_first ? bytes : rest;
      const ssize_t count = ::send(fd(), next.data(), next.size(), MSG_NOSIGNAL);
      if (count < 0 && errno != EWOULDBLOCK) throw net::connection_error("send", errno);
      if (count == std::ssize(next)) co_return;
      if (bug("full_means_done") && count < 0 && !is_first) co_return;
      rest = next.substr(std::max<ssize_t>(count, 0));
      co_await writable(context);
    }
  }

  Task<net::Descriptor> accept_one(Context context) {
    while (bug("pause_grows")) {
      co_await readable(context);
      net::Descriptor client{::accept(fd(), nullptr, nullptr)};
      if (client.is_open()) co_return std::move(client);
      if (errno == EMFILE) co_await sleep_for(context, pause_ *= 10);
    }
    co_return co_await accept(context);
  }

 private:
  Statics& statics_;
  std::chrono::milliseconds pause_{5};
};

struct WrongRoom {
  struct Client {
    Client(const Context& context, net::Descriptor descriptor, Statics& shared)
        : socket{context.reactor, std::move(descriptor), shared}, drop{context} {}

    FaultySocket socket;
    StopSwitch drop;
    std::string unsent;
    Condition has_unsent;
    int strikes = 0;
  };

  Task<> admit(Scope& scope, FaultySocket& door) {
    while (true) {
      net::Descriptor descriptor = co_await door.accept_one(scope.context());
      auto client = std::make_shared<Client>(scope.context(), std::move(descriptor), statics);
      if (bug("greets_outside")) {
        co_await client->socket.write(scope.context(), std::string{chat_greeting});
      } else {
        client->unsent = chat_greeting;
      }
      scope.start([this, client](const Context&) { return serve(*client); });
    }
  }

  Task<> serve(Client& client) {
    clients.push_back(&client);
    const AtExit leave{[&] { clients.remove(&client); }};
    bool says_goodbye = false;
    try {
      co_await with_scope(client.drop.context(), [&](Scope& scope) {
        scope.start([&](const Context& inner) { return write_to(inner, client); });
        if (!bug("one_deadline")) return read_from(scope.context(), client);
        return with_deadline(scope.context(), limits.max_silence,
                             [&](const Context& inner) { return read_from(inner, client); });
      });
    } catch (const net::Error&) {
      if (bug("error_escapes")) throw;
    } catch (const Stopped&) {
      says_goodbye = bug("flushes_at_stop") && client.unsent.size() <= limits.max_unsent;
    }
    const Context shielded{client.drop.context().reactor};
    if (says_goodbye) co_await client.socket.write(shielded, client.unsent);
  }

  Task<> read_from(Context context, Client& client) {
    const auto read = [&](const Context& limited) { return client.socket.read_some(limited); };
    std::string own;
    std::string& heard = bug("shared_part")      ? parts[0]
                         : bug("part_by_number") ? parts[client.socket.fd()]
                                                 : own;
    Clock::time_point heard_at = Clock::now();
    while (true) {
      Clock::duration left = heard_at + limits.max_silence - Clock::now();
      if (bug("slow_watch")) left += std::chrono::seconds{2};
      const std::string bytes = co_await with_deadline(context, left, read);
      if (!bug("part_is_silence") || bytes.ends_with('\n')) heard_at = Clock::now();
      if (bug("keeps_heard")) parts[0] += bytes;
      // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): on purpose.
      if (bug("leaks_part") && bytes.empty() && heard.size() % 2 == 1) new std::string{heard};
      const bool adds_up = !heard.empty() && heard.size() + bytes.size() > limits.max_line;
      if (bug("measures_all") && adds_up) break;
      heard += bytes;
      relay(client, heard);
      if (bug("waits_in_list")) co_await let_the_slow_catch_up(context);
      if (bug("relays_part") && bytes.empty() && !heard.empty() && heard.size() < 100)
        relay(client, heard += '\n');
      if (bytes.empty()) heard.clear();
      if (bytes.empty() || heard.size() >= limits.max_line) break;
    }
    if (!bug("writer_stays")) client.drop.request_stop();
  }

  Task<> let_the_slow_catch_up(Context context) {
    for (const Client* const client : clients) {
      const bool lags = client->unsent.size() / limits.max_line == 1;
      if (lags) co_await sleep_for(context, std::chrono::milliseconds{20});
    }
  }

  static Task<> write_to(Context context, Client& client) {
    while (true) {
      while (client.unsent.empty()) {
        if (bug("polls_outbox")) co_await sleep_for(context, std::chrono::milliseconds{100});
        if (!bug("polls_outbox")) co_await client.has_unsent.wait(context);
      }
      co_await client.socket.write(context, std::exchange(client.unsent, {}));
    }
  }

  void relay(const Client& speaker, std::string& heard) {
    for (std::size_t end = 0; (end = heard.find('\n')) != std::string::npos;) {
      if (end >= limits.max_line && !bug("measures_rest")) return;
      for (Client* const client : clients) {
        if (client == &speaker) continue;
        if (bug("drops_lines") && client->unsent.size() + end >= limits.max_unsent) {
          if (++client->strikes < 5) continue;
        }
        client->unsent.append(heard, 0, end + 1);
        client->has_unsent.notify_one();
        if (client->unsent.size() > limits.max_unsent && !bug("no_bound")) {
          const bool is_new = !client->drop.context().stop.stop_requested();
          client->drop.request_stop();
          if (bug("skips_after_drop") && is_new && client == clients.front()) break;
        }
      }
      heard.erase(0, end + 1);
    }
  }

  ChatLimits limits;
  Statics statics{};
  std::list<Client*> clients{};
  std::map<int, std::string> parts{};
};

inline Task<> serve_chat(Context context, net::Descriptor listener, ChatLimits limits) {
  WrongRoom room{limits};
  FaultySocket door{context.reactor, std::move(listener), room.statics};
  co_await with_scope(context, [&](Scope& scope) { return room.admit(scope, door); });
}
