// For the checks: a learner's server and its clients, taking turns on one thread.
#pragma once

#include <list>
#include <string>

#include "../../still_reactor.hpp"
#include "net/descriptor.hpp"

struct Visitor {
  std::string name;
  net::Descriptor socket;
  std::string heard = {};  // And not yet expected.
  bool reads = true;
  bool was_dropped = false;
  bool was_reset = false;  // Then it may not have heard all that was sent.
};

// Lines of 4,000 bytes, in which no stretch is like another.
std::string long_lines(int count);

class Room {
 public:
  // That is the size of the kernel's buffers.
  explicit Room(int buffer_size = 16384);
  // The server has no end, so its memory is not searched for leaks.
  ~Room();

  Visitor& connect(const std::string& name);
  // Connects, and expects the greeting.
  Visitor& join(const std::string& name);
  void say(Visitor& visitor, std::string_view bytes);
  void leave(Visitor& visitor, bool resets = false);
  void let_pass(Clock::duration time);
  // How many clients' sockets the server has open.
  int count_sockets() const;

  // These run the server until it has happened, or plainly will not.
  void expect_to_hear(Visitor& visitor, std::string_view bytes);
  void expect_dropped(Visitor& visitor, const std::string& reason);
  void expect_sockets(int count);

 private:
  bool run_until(const std::function<bool()>& condition);
  bool read_all();

  int buffer_size_;
  StillReactor still_;
  std::list<Visitor> visitors_;
  std::uint16_t port_ = 0;
};
