// A pretend kernel. While one exists, it answers its thread's poll(), clock and calls on TCP
// sockets, in the same way in every run. Real descriptors, and other threads, reach the real one.
//
// It fails the check by itself on what is always wrong: a call that would block, a send that could
// raise SIGPIPE, the use of a closed descriptor, a spin, and a sleep that nothing will end.
#pragma once

#include <netinet/in.h>
#include <poll.h>

#include <chrono>
#include <climits>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "kernel/peer.hpp"
#include "net/descriptor.hpp"

namespace unblock_checks {

using Callback = std::function<void()>;
using Clock = std::chrono::steady_clock;

// How much the kernel adds to the story of a check.
enum class Narration { none, calls, calls_and_polls };

class Kernel {
 public:
  explicit Kernel(Narration narration = Narration::calls_and_polls);
  Kernel(const Kernel&) = delete;
  ~Kernel();

  // Time moves only here and in poll, so an hour costs nothing, and no machine is too slow.
  void spend(Clock::duration time);
  Clock::duration age() const { return age_; }
  Clock::time_point now() const { return Clock::time_point{std::chrono::hours{1000}} + age_; }
  bool was_clock_read() const { return was_clock_read_; }
  Clock::duration cost_of_reading_the_clock{};

  // The action runs inside a poll, so it may work peers but must not touch the loop.
  void after(Clock::duration delay, Callback action);

  // A scripted descriptor is only a number, whose state (POLLIN and so on) the check sets.
  void add_scripted(int fd) { scripted_.try_emplace(fd); }
  void set(int fd, int events, Clock::duration delay = {});
  // A signal comes after `delay`. It ends a sleep, if there is one just then.
  void signal(Clock::duration delay);
  void fail_next_poll(int error) { poll_error_ = error; }

  // Sockets are born blocking, with the lowest free number from 100 up. Peers last to the end.
  static constexpr int first_socket = 100;
  struct Connection {
    net::Descriptor descriptor;
    Peer& peer;
  };
  Connection connection(std::string name);
  net::Descriptor listener();  // There is one at most, which the answer may make instead.
  Peer& connect(std::string name);
  void false_alarm_at_listener();
  // That many calls of accept fail with this, unless it is 0. The clients stay in the backlog.
  void fail_accepts(int error, int times = INT_MAX);
  int failed_accepts() const { return failed_accepts_; }
  std::vector<int> open_sockets() const;

  // The answer's poll() arrives at on_poll, which a check may wrap round poll().
  std::function<int(std::span<pollfd> entries, int timeout_ms)> on_poll;
  int poll(std::span<pollfd> entries, int timeout_ms);
  int polls() const { return polls_; }
  // It does not pretend to select(), sleep_for() and their like. By default, they fail the check.
  std::function<void(const std::string& name)> on_other_wait;

  bool narrates() const { return narration_ != Narration::none; }
  void tell(const std::string& line);  // With the time.

  // The rest is for the files that stand in for the system's calls. It sets errno as they would.
  struct Socket {
    Peer* peer = nullptr;  // Null until it is connected, and so for the listener.
    bool blocks = true;
    bool raises_sigpipe = true;
    bool listens = false;
    sockaddr_in address{};
  };
  static Kernel* current();         // This thread's, or null.
  static Kernel* owner_of(int fd);  // Null, unless that is or was a pretend socket.
  Clock::time_point read_clock();
  int open(const Socket& fresh);
  Socket& socket(const char* call, int fd);
  int accept(int fd);
  ssize_t receive(const char* call, int fd, std::span<char> buffer, int flags);
  ssize_t send(const char* call, int fd, std::string_view bytes, int flags);
  int shutdown(int fd, int how);
  int close(int fd);

 private:
  static void make_current(Kernel* kernel);

  bool is_real(int fd) const { return fd >= 0 && !scripted_.contains(fd) && !owner_of(fd); }
  int look(std::span<pollfd> entries);
  int events_of(const pollfd& entry);
  void sleep(std::span<const pollfd> entries, Clock::duration limit);
  void look_for_spin(std::span<const pollfd> entries, Clock::duration slept);
  std::string unscripted_in_words(std::span<const pollfd> entries, short pollfd::*which) const;

  Peer& peer_of(const char* call, int fd);
  ssize_t conclude(const char* call, int fd, int flags, ssize_t result,
                   std::string_view bytes = {});
  void note_progress() { polls_awake_ = idle_wakeups_ = fruitless_calls_ = 0; }

  Narration narration_;
  std::deque<std::string> recent_lines_;
  int repeated_lines_ = 0;

  Clock::duration age_{};
  bool was_clock_read_ = false;
  std::multimap<Clock::duration, Callback> actions_;
  std::map<int, int> scripted_;
  int poll_error_ = 0;
  bool is_asleep_ = false;
  int polls_ = 0;

  std::deque<Peer> peers_;
  std::vector<std::optional<Socket>> sockets_;  // By number, from the first.
  std::deque<Peer*> backlog_;
  int accept_error_ = 0;
  int accepts_to_fail_ = 0;
  int failed_accepts_ = 0;
  bool listener_has_false_alarm_ = false;

  // Each of these counts a way of spinning.
  int clock_readings_ = 0;   // Since the clock last moved.
  int polls_awake_ = 0;      // Since the last sleep or progress, such as a byte's being moved.
  int idle_wakeups_ = 0;     // Those of them that found a socket ready.
  int fruitless_calls_ = 0;  // On sockets, since the last poll or progress.
};

// How often this thread has called poll() while it had no pretend kernel.
int real_polls();

// From now on, the real getaddrinfo() gives this host one address for each of these ports of
// 127.0.0.1, and connect() finds them there. With no ports, its lookup never ends.
constexpr const char* pretend_host = "agency.invalid";
void put_pretend_host_at(std::vector<std::uint16_t> ports);

}  // namespace unblock_checks
