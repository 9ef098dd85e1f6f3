// Wrong answers to the exercise "chat", each with the complaint that it must get. With none on, it
// is a right one of another design: it has channels, sends at once, and sweeps for the silent.
// Stage 1.
// - runs_the_loop: It ran the reactor
// - any_address: not bound to 127.0.0.1
// - returns_zero: It returned 0
// - blocking_listener: Socket 100 is blocking
// - ignores_the_port: a port that is in use
// - never_listens: listen.. has not been called
// - accepts_once: Bob has not been accepted
// - stops_when_accept_fails: when accept fails.*Bob has not been accepted
// - blocking_client: Socket 101 is blocking
// - sigpipe: without MSG_NOSIGNAL
// - ignores_the_close: a client that has gone.*It is spinning
// - never_closes: has not closed that socket
// - always_wants_to_write: It is spinning
// - limits_the_whole_read: a great deal.*has broken no rule
// Stage 2.
// - echoes: goes only to the others
// - one_line_a_read: whole lines.*has not been sent Ann
// - strips_returns: relays any bytes
// - relays_pieces: whole lines.*not a whole line
// - one_buffer_for_all: whole lines.*nobody has said that
// - relays_the_last_piece: when clients go.*not a whole line
// - drops_under_the_loop: when clients go.*had been freed
// - ignores_short_writes: Bob is reading, but has not been sent the whole
// - full_is_an_error: Bob has been dropped
// - deaf_while_writing: the server does not read
// - writes_late_once: a slow client.*has not been sent the whole
// - inherits_the_unsent: a slow client that leaves.*Dan has been sent
// Stage 3.
// - keeps_everything: Bob is still connected
// - erases_as_it_goes: a slow client.*had been freed
// - drops_too_soon: neither sooner nor later.*bytes waiting
// - drops_too_late: neither sooner nor later.*bytes waiting
// - keeps_a_log: grown by a megabyte
// - endless_line: with no newline, and has not been dropped
// - relays_a_long_line: too long.*longer than max_line
// - relays_and_then_drops: too long.*longer than max_line
// - never_idle: Bob has sent nothing for longer
// - hearing_counts: Bob has sent nothing for longer
// - never_renews: has been silent.*Ann has been dropped
// - only_lines_renew: has been silent.*Cat has been dropped
// - sweeps_seldom: More than a second after
// - stale_timer: leaves no timer behind
// - keeps_the_gone: grown by a megabyte
// - accept_spins: no descriptor left.*It is spinning
// - never_resumes: no descriptor left.*Cat has not been greeted
// - resumes_late: no descriptor left.*Cat has not been greeted
// Challenges of stage 3.
// - judges_first: a crowd that all speak
// - drops_at_failed_send: all of a paste
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>
#include <set>
#include <string>
#include <system_error>
#include <utility>

#include "channel.hpp"
#include "exercise/bug.hpp"
#include "task.hpp"

using namespace std::chrono_literals;

namespace {

struct Client {
  Channel channel;
  std::string unread = {};
  std::string unsent = {};
  bool is_writing = false;
  bool is_broken = false;
  bool has_been_full = false;
  Clock::time_point last_heard = Clock::now();
};

std::map<int, Client> clients;
std::set<int> has_left;
std::string everything;
std::map<int, std::string> left_unsent;

void drop(int fd) {
  if (bug("inherits_the_unsent") && clients.at(fd).unsent.size() > max_line)
    left_unsent[fd] = clients.at(fd).unsent;
  if (bug("keeps_the_gone")) everything += clients.at(fd).unread;
  has_left.insert(fd);
  if (clients.erase(fd) != 0 && !bug("never_closes")) ::close(fd);
}

void drop_the_broken() {
  for (auto at = clients.begin(); at != clients.end();) {
    const auto& [fd, client] = *at++;
    if (client.is_broken) drop(fd);
  }
}

void flush(int fd, bool sends = true) {
  Client& client = clients.at(fd);
  while (sends && !client.unsent.empty()) {
    const ssize_t count =
        ::send(fd, client.unsent.data(), client.unsent.size(), bug("sigpipe") ? 0 : MSG_NOSIGNAL);
    client.is_broken |= count < 0 && (errno != EWOULDBLOCK || bug("full_is_an_error"));
    if (count < 0) break;
    client.unsent.erase(0, bug("ignores_short_writes") ? std::string::npos : count);
  }
  const std::size_t limit = bug("drops_too_soon")   ? 200'000
                            : bug("drops_too_late") ? 400'000
                                                    : max_unsent;
  client.is_broken |= client.unsent.size() > limit && !bug("keeps_everything");
  const bool writes = !client.unsent.empty() || bug("always_wants_to_write");
  if (writes == client.is_writing) return;
  client.is_writing = writes;
  if (!writes) return client.channel.stop(Interest::write);
  if (std::exchange(client.has_been_full, true) && bug("writes_late_once")) return;
  if (bug("deaf_while_writing") && clients.begin()->first != fd && clients.rbegin()->first != fd) {
    client.channel.stop(Interest::read);
  }
  client.channel.start(Interest::write, [fd] {
    flush(fd);
    drop_the_broken();
  });
}

void relay(int speaker, const std::string& line) {
  if (bug("keeps_a_log")) everything += line;
  for (auto& [fd, client] : clients) {
    if (fd == speaker && !bug("echoes")) continue;
    if (bug("hearing_counts")) client.last_heard = Clock::now();
    client.unsent += line;
    flush(fd, !bug("judges_first"));
    // Nothing touches the client after these, but the step to the next.
    const bool is_full = client.unsent.size() > max_unsent;
    if (client.is_broken && bug(is_full ? "erases_as_it_goes" : "drops_under_the_loop")) drop(fd);
  }
}

bool has_a_long_line(const std::string& bytes) {
  for (std::size_t start = 0; start < bytes.size();) {
    const std::size_t end = std::min(bytes.find('\n', start), bytes.size());
    const bool is_excused = bug(end == bytes.size() ? "endless_line" : "relays_a_long_line");
    if (end - start > max_line && !is_excused) return true;
    start = end + 1;
  }
  return bug("limits_the_whole_read") && bytes.size() > max_line;
}

void receive(int fd) {
  Client& client = clients.at(fd);
  std::string& unread = bug("one_buffer_for_all") ? everything : client.unread;
  std::array<char, 16384> buffer;
  const ssize_t count = ::recv(fd, buffer.data(), buffer.size(), 0);
  if ((count == 0 && bug("ignores_the_close")) || (count < 0 && errno == EWOULDBLOCK)) return;
  if (count <= 0 && bug("relays_the_last_piece")) relay(fd, unread);
  if (count <= 0) return drop(fd);
  unread.append(buffer.data(), count);
  const bool counts = !bug("only_lines_renew") || unread.find('\n') != std::string::npos;
  if (counts && !bug("never_renews")) client.last_heard = Clock::now();
  if (bug("strips_returns")) std::erase(unread, '\r');
  client.is_broken |= has_a_long_line(unread);
  if (client.is_broken && !bug("relays_and_then_drops")) return drop(fd);
  const std::size_t end = (bug("one_line_a_read") ? unread.find('\n') : unread.rfind('\n')) + 1;
  const std::size_t taken = bug("relays_pieces") ? unread.size() : end;
  relay(fd, unread.substr(0, taken));
  unread.erase(0, taken);
  drop_the_broken();
}

void keep_accepting(Reactor& reactor, int listener) {
  reactor.watch(listener, Interest::read, [&reactor, listener] {
    const int fd = ::accept(listener, nullptr, nullptr);
    if (fd < 0 && errno == EMFILE && !bug("accept_spins")) {
      reactor.unwatch(listener);
      if (bug("never_resumes")) return;
      reactor.after(bug("resumes_late") ? 4s : 1s,
                    [&reactor, listener] { keep_accepting(reactor, listener); });
    }
    if (fd < 0 && bug("stops_when_accept_fails")) reactor.unwatch(listener);
    if (fd < 0) return;
    if (bug("accepts_once")) reactor.unwatch(listener);
    if (bug("stale_timer")) {
      reactor.after(max_silence, [fd] {
        if (has_left.contains(fd)) drop(fd);
      });
    }
    ::fcntl(fd, F_SETFL, bug("blocking_client") ? 0 : O_NONBLOCK);
    Client& client = clients.emplace(fd, Client{{reactor, fd}}).first->second;
    client.channel.start(Interest::read, [fd] { receive(fd); });
    client.unsent = std::string{greeting} + left_unsent[fd];
    flush(fd);
    drop_the_broken();
  });
}

}  // namespace

std::uint16_t start_chat(Reactor& reactor, std::uint16_t port) {
  const int fd = ::socket(AF_INET, SOCK_STREAM, 0);
  if (fd < 0) throw std::system_error{errno, std::generic_category(), "socket"};
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = bug("ignores_the_port") ? 0 : htons(port);
  address.sin_addr.s_addr = htonl(bug("any_address") ? INADDR_ANY : INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  if (::bind(fd, reinterpret_cast<sockaddr*>(&address), size) != 0) {
    throw std::system_error{errno, std::generic_category(), "bind"};
  }
  // Even a wrong answer is not to be reached from another machine.
  if (!bug("never_listens") && !bug("any_address")) ::listen(fd, SOMAXCONN);
  if (!bug("blocking_listener")) ::fcntl(fd, F_SETFL, O_NONBLOCK);
  ::getsockname(fd, reinterpret_cast<sockaddr*>(&address), &size);
  keep_accepting(reactor, fd);
  reactor.every(bug("sweeps_seldom") ? 2s : 1s, [] {
    for (auto& [number, client] : clients) {
      client.is_broken |= Clock::now() - client.last_heard >= max_silence && !bug("never_idle");
    }
    drop_the_broken();
  });
  if (bug("runs_the_loop")) reactor.run();
  return bug("returns_zero") ? port : ntohs(address.sin_port);
}
