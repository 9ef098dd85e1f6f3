// A few of Redis's commands, with a task for each client. It uses only the exercise's first seven
// stages, so include it after a runtime, yours or ours.
#pragma once

#include <sys/socket.h>

#include <iterator>
#include <list>
#include <locale>
#include <optional>
#include <sstream>
#include <unordered_map>
#include <vector>

namespace tiny_redis {

inline constexpr std::size_t max_request = 4 << 20;

struct Entry {
  std::optional<std::string> text;
  std::list<std::string> items;
  std::list<Condition*> waiters;  // In BLPOP. Only the first may take an item.
};
using Store = std::unordered_map<std::string, Entry>;
using Words = std::vector<std::string>;

struct Client {
  AsyncSocket socket;
  std::string input = {};
  std::size_t taken = 0;         // How much of the input has been dealt with.
  std::size_t request_size = 0;  // How much has arrived since this request began.
  std::string output = {};       // Held until we wait, so that a pipeline costs one send.
};

inline Task<> flush(Context context, Client& client) {
  return client.socket.write_all(context, std::exchange(client.output, {}));
}

inline Task<> receive(Context context, Client& client) {
  co_await flush(context, client);
  const std::string bytes = co_await client.socket.read(context);
  if (bytes.empty()) throw net::connection_error("recv", ECONNRESET);
  client.request_size += bytes.size();
  if (client.request_size > max_request) throw std::length_error{"the request is too large"};
  client.input.erase(0, std::exchange(client.taken, 0));
  client.input += bytes;
}

// The next `size` bytes, and then all up to the end of that line.
inline Task<std::string> read_line(Context context, Client& client, std::size_t size = 0) {
  if (size > max_request) throw std::length_error{"the request is too large"};
  std::size_t end = 0;
  while ((end = client.input.find('\n', client.taken + size)) == std::string::npos) {
    co_await receive(context, client);
  }
  const std::size_t begin = std::exchange(client.taken, end + 1);
  if (end > begin + size && client.input[end - 1] == '\r') --end;
  co_return client.input.substr(begin, end - begin);
}

// Either "*2\r\n$3\r\nGET\r\n$1\r\nk\r\n", or as a person would type it, "GET k\n".
inline Task<Words> read_request(Context context, Client& client) {
  client.request_size = 0;
  const std::string first = co_await read_line(context, client);
  if (!first.starts_with('*')) {
    std::istringstream typed{first};
    co_return Words(std::istream_iterator<std::string>{typed}, {});
  }
  Words words;
  for (const std::size_t count = std::stoul(first.substr(1)); words.size() < count;) {
    const std::string header = co_await read_line(context, client);
    if (!header.starts_with('$')) throw std::invalid_argument{"a word has no size"};
    const std::size_t size = std::stoul(header.substr(1));
    words.push_back(co_await read_line(context, client, size));
    if (words.back().size() != size) throw std::invalid_argument{"a word has the wrong size"};
  }
  co_return words;
}

inline std::string bulk(const std::string& text) {
  return '$' + std::to_string(text.size()) + "\r\n" + text + "\r\n";
}

inline Task<std::string> pop(Context context, Client& client, Store& store, std::string key) {
  Entry& entry = store[key];
  Condition turn;
  const auto in_line = entry.waiters.insert(entry.waiters.end(), &turn);
  const AtExit leave{[&] {
    entry.waiters.erase(in_line);
    if (!entry.waiters.empty()) entry.waiters.front()->notify_one();
    if (entry.waiters.empty() && entry.items.empty() && !entry.text) store.erase(key);
  }};
  const auto must_wait = [&] { return entry.items.empty() || entry.waiters.front() != &turn; };
  while (must_wait()) {
    co_await with_scope(context, [&](Scope& scope) -> Task<> {
      scope.start([&](Context own) -> Task<> {
        while (true) co_await receive(own, client);  // This throws if the client leaves.
      });
      while (must_wait()) co_await turn.wait(scope.context());
      scope.request_stop();
    });
    char byte = 0;  // The client may have left in this very turn, so look once more.
    while (::recv(client.socket.fd(), &byte, 1, MSG_PEEK) >= 0) co_await receive(context, client);
    if (errno != EWOULDBLOCK) throw net::connection_error("recv", errno);
  }
  const std::string item = std::move(entry.items.front());
  entry.items.pop_front();
  co_return "*2\r\n" + bulk(key) + bulk(item);
}

inline Task<std::string> answer(Context context, Client& client, Store& store, Words words) {
  std::string& command = words[0];
  for (char& letter : command) letter = std::toupper(letter, std::locale::classic());
  if (command == "PING" && words.size() == 1) co_return "+PONG\r\n";
  if ((command == "PING" || command == "ECHO") && words.size() == 2) co_return bulk(words[1]);
  const auto found = words.size() > 1 ? store.find(words[1]) : store.end();
  const bool is_text = found != store.end() && found->second.text;
  const bool is_list = found != store.end() && !found->second.items.empty();
  if (command == "SET" && words.size() == 3) {
    Entry& entry = store[words[1]];
    entry.text = std::move(words[2]);
    entry.items.clear();
    co_return "+OK\r\n";
  }
  if (command == "GET" && words.size() == 2 && !is_list) {
    co_return is_text ? bulk(*found->second.text) : "$-1\r\n";
  }
  if (command == "RPUSH" && words.size() >= 3 && !is_text) {
    Entry& entry = store[words[1]];
    entry.items.insert(entry.items.end(), words.begin() + 2, words.end());
    if (!entry.waiters.empty()) entry.waiters.front()->notify_one();
    co_return ':' + std::to_string(entry.items.size()) + "\r\n";
  }
  if (command == "BLPOP" && words.size() == 3 && !is_text) {
    const double seconds = std::stod(words[2]);
    if (!(seconds >= 0 && seconds < 1e8)) co_return "-ERR the timeout is out of range\r\n";
    const auto timeout = static_cast<long long>((seconds > 0 ? seconds : 1e8) * 1e6);
    co_await flush(context, client);
    try {
      co_return co_await with_deadline(
          context, std::chrono::microseconds{timeout},
          [&](Context own) { return pop(own, client, store, words[1]); });
    } catch (const net::Error& error) {
      if (error.kind() != net::ErrorKind::timeout) throw;
      co_return "*-1\r\n";
    }
  }
  co_return "-ERR unknown command, wrong number of arguments, or key of another type\r\n";
}

inline Task<> serve_client(Context context, net::Descriptor socket, Store& store) try {
  Client client{{context.reactor, std::move(socket)}};
  try {
    while (true) {
      Words words = co_await read_request(context, client);
      if (!words.empty())
        client.output += co_await answer(context, client, store, std::move(words));
      if (client.output.size() > 65536) co_await flush(context, client);
    }
  } catch (const std::logic_error&) {
    client.output += "-ERR Protocol error: the request is malformed, or over 4 MiB\r\n";
  }
  co_await flush(context, client);
} catch (const net::Error&) {
  co_return;  // It has gone, which is no trouble to the others.
}

inline Task<> serve(Context context, net::Descriptor listening) {
  Store store;
  AsyncSocket listener{context.reactor, std::move(listening)};
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    while (true) {
      net::Descriptor socket = co_await listener.accept(scope.context());
      scope.start([&store, socket = std::move(socket)](Context own) mutable {
        return serve_client(own, std::move(socket), store);
      });
    }
  });
}

}  // namespace tiny_redis
