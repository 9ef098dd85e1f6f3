// A few of Redis's commands, with a task for each client. It uses only the exercise's first seven
// stages, so include it after a runtime, yours or ours.
#pragma once

#include <sys/socket.h>

#include <charconv>
#include <chrono>
#include <iterator>
#include <list>
#include <optional>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace tiny_redis {

using namespace std::chrono_literals;

inline constexpr std::size_t max_request = 4 << 20;
inline constexpr Clock::duration forever = std::chrono::years{1};
inline constexpr auto wrong_type = "-WRONGTYPE the key holds another kind of value\r\n";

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
  if (!client.output.empty()) co_await flush(context, client);
  const std::string bytes = co_await client.socket.read(context);
  if (bytes.empty()) throw net::connection_error("recv", ECONNRESET);
  client.request_size += bytes.size();
  if (client.request_size > max_request) throw std::length_error{"the request is too large"};
  client.input.erase(0, std::exchange(client.taken, 0));
  client.input += bytes;
}

// The next `size` bytes, and then the rest of that line, if it has all arrived.
inline std::optional<std::string_view> take_line(Client& client, std::size_t size = 0) {
  const std::size_t end = client.input.find('\n', client.taken + size);
  if (end == std::string::npos) return std::nullopt;
  const std::size_t begin = std::exchange(client.taken, end + 1);
  const bool has_return = end > begin + size && client.input[end - 1] == '\r';
  return std::string_view{client.input}.substr(begin, end - begin - (has_return ? 1 : 0));
}

inline std::size_t size_after(char mark, std::string_view line) {
  if (!line.starts_with(mark)) throw std::invalid_argument{"a size is missing"};
  std::size_t size = SIZE_MAX;
  const char* const end = line.data() + line.size();
  if (std::from_chars(line.data() + 1, end, size).ptr == end && size <= max_request) return size;
  throw std::invalid_argument{"a size is not a number, or is too large"};
}

// Either "*2\r\n$3\r\nGET\r\n$1\r\nk\r\n", or as a person would type it, "GET k\n".
inline Task<> read_request(Context context, Client& client, Words& words) {
  client.request_size = 0;
  words.clear();
  std::optional<std::string_view> line;
  while (!(line = take_line(client))) co_await receive(context, client);
  if (!line->starts_with('*')) {
    std::istringstream typed{std::string{*line}};
    co_return words.assign(std::istream_iterator<std::string>{typed}, {});
  }
  for (const std::size_t count = size_after('*', *line); words.size() < count;) {
    while (!(line = take_line(client))) co_await receive(context, client);
    const std::size_t size = size_after('$', *line);
    while (!(line = take_line(client, size))) co_await receive(context, client);
    if (line->size() != size) throw std::invalid_argument{"a word has the wrong size"};
    words.emplace_back(*line);
  }
}

inline std::string bulk(const std::string& text) {
  return '$' + std::to_string(text.size()) + "\r\n" + text + "\r\n";
}

inline Task<std::string> pop(Context context, Client& client, Store& store, std::string key) {
  Entry& entry = store[key];
  if (entry.text) co_return wrong_type;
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

inline Task<std::string> blpop(Context context, Client& client, Store& store, const Words& words) {
  const std::chrono::duration<double> seconds{std::stod(words[2])};
  if (!(seconds >= 0s && seconds < forever)) co_return "-ERR the timeout is out of range\r\n";
  const auto timeout = seconds > 0s ? std::chrono::ceil<Clock::duration>(seconds) : forever;
  const auto wait = [&](Context own) { return pop(own, client, store, words[1]); };
  co_await flush(context, client);
  try {
    co_return co_await with_deadline(context, timeout, wait);
  } catch (const net::Error& error) {
    if (error.kind() != net::ErrorKind::timeout) throw;
    co_return "*-1\r\n";
  }
}

// The commands that never wait.
inline std::string answer(Store& store, std::string_view command, const Words& words) {
  if (command == "PING" && words.size() == 1) return "+PONG\r\n";
  if ((command == "PING" || command == "ECHO") && words.size() == 2) return bulk(words[1]);
  if (command == "SET" && words.size() == 3) {
    Entry& entry = store[words[1]];
    entry.text = words[2];
    entry.items.clear();
    return "+OK\r\n";
  }
  if (command == "GET" && words.size() == 2) {
    const auto found = store.find(words[1]);
    if (found != store.end() && !found->second.items.empty()) return wrong_type;
    return found != store.end() && found->second.text ? bulk(*found->second.text) : "$-1\r\n";
  }
  if (command == "RPUSH" && words.size() >= 3) {
    Entry& entry = store[words[1]];
    if (entry.text) return wrong_type;
    entry.items.insert(entry.items.end(), words.begin() + 2, words.end());
    if (!entry.waiters.empty()) entry.waiters.front()->notify_one();
    return ':' + std::to_string(entry.items.size()) + "\r\n";
  }
  return "-ERR unknown command, or wrong number of arguments\r\n";
}

inline Task<> serve_client(Context context, net::Descriptor socket, Store& store) try {
  Client client{AsyncSocket{context.reactor, std::move(socket)}};
  try {
    for (Words words;;) {
      co_await read_request(context, client, words);
      if (words.empty()) continue;
      for (char& letter : words[0]) letter = static_cast<char>(std::toupper(letter & 0xff));
      if (words[0] == "BLPOP" && words.size() == 3) {
        client.output += co_await blpop(context, client, store, words);
      } else {
        client.output += answer(store, words[0], words);
      }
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
