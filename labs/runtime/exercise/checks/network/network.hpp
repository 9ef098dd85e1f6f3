// The loop exercise's pretend kernel, with sockets. While a Network exists, its thread's poll(),
// clock and calls on pretend descriptors are answered by it, the same way in every run. Real
// descriptors, and other threads, reach the real kernel.
//
// It fails the check by itself on what is always wrong: a call that would block, SIGPIPE, the use
// of a closed descriptor, a spin, and a sleep that nothing will end.
#pragma once

#include <poll.h>

#include <chrono>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "net/descriptor.hpp"
#include "peer.hpp"

namespace mine {
class Kernel;
}

namespace sim {

using Duration = std::chrono::steady_clock::duration;
using Action = std::function<void()>;

enum class Telling { nothing, calls, calls_and_polls };

class Network {
 public:
  explicit Network(Telling telling = Telling::calls_and_polls);
  Network(const Network&) = delete;
  ~Network();

  // Sockets are born blocking, with the lowest free number from 100 up. Peers last to the end.
  struct Connection {
    net::Descriptor descriptor;
    Peer& peer;
  };
  Connection connection(std::string name = "the peer");
  net::Descriptor listen();  // There is one listener.
  Peer& connect(std::string name);
  void false_alarm_at_listener();
  // Until it is called with 0, accept fails with this, and the clients stay in line.
  void fail_accepts(int error);

  // Time moves only here and in poll, by a microsecond or by a sleep.
  void spend(Duration time);
  Duration age() const;
  int waits() const { return waits_; }  // Calls of poll.

  // These actions run inside poll, so they may work peers but must not touch the loop.
  void after(Duration delay, Action action);
  void at_wait(int number, Action action);  // The first is 1.
  void when_idle(Action action);            // Once, in place of a sleep that nothing would end.
  void at_each_wait(Action action) { at_each_wait_ = std::move(action); }
  // To reach the loop, they ring this descriptor, which the check watches. It is then readable for
  // one poll. It is in no list and no story.
  static constexpr int bell = 99;
  void ring() { is_ringing_ = has_rung_ = true; }
  bool has_rung() const { return has_rung_; }

  std::vector<int> open_descriptors() const;
  const std::vector<int>& last_polled() const { return last_polled_; }  // Real ones too.

  bool tells() const { return telling_ != Telling::nothing; }
  void tell(const std::string& line) const;  // With the time.

  // For socket_calls.cpp, which stands in for the system. They set errno as it would.
  static Network* owner_of(int fd);  // Null, if that is the real kernel.
  int accept(int fd);
  ssize_t receive(const char* call, int fd, std::span<char> buffer, int flags);
  ssize_t send(const char* call, int fd, std::string_view bytes, int flags);
  int shutdown(int fd, int how);
  int close(int fd);
  int fcntl(int fd, int command, int argument);
  int take_error(int fd);
  void forgo_sigpipe(int fd);

 private:
  static constexpr int first_number = 100;

  struct Socket {
    Peer* peer;  // Null, for the listener.
    bool blocks = true;
    bool raises_sigpipe = true;
  };

  int open(Peer* peer);
  Socket& socket(const char* call, int fd);
  Peer& peer_of(const char* call, int fd);
  ssize_t conclude(const char* call, int fd, int flags, ssize_t result,
                   std::string_view bytes = {});

  int poll(std::span<pollfd> entries, int timeout_ms);
  int look(std::span<pollfd> entries);
  int events_of(const pollfd& entry);
  void sleep(std::span<const pollfd> entries, Duration limit);
  void look_for_spin(std::span<const pollfd> entries, Duration slept);

  Telling telling_;
  std::unique_ptr<mine::Kernel> kernel_;
  std::deque<Peer> peers_;
  std::vector<std::optional<Socket>> sockets_;  // By number, from the first.
  std::deque<Peer*> unaccepted_;
  int accept_error_ = 0;
  bool listener_has_false_alarm_ = false;
  bool is_ringing_ = false;
  bool has_rung_ = false;

  std::multimap<Duration, Action> to_come_;
  std::multimap<int, Action> at_waits_;
  Action when_idle_;
  Action at_each_wait_;
  int waits_ = 0;
  std::vector<int> last_polled_;
  int vain_wakes_ = 0;  // Since the answer last got anywhere.
  int vain_calls_ = 0;  // Since that, or the last poll.
};

}  // namespace sim
