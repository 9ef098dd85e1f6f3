// What the reactor needs of the kernel: to sleep until one of many descriptors is ready.
#pragma once

#include <vector>

enum class Interest { read, write, read_or_write };

inline namespace unblock_reactor {

class Poller {
 public:
  // Which calls would not block. One that would report an error or a hang-up counts too.
  struct Event {
    int fd;
    bool can_read;
    bool can_write;
  };

  virtual ~Poller() = default;

  // Adds the descriptor, or changes what is wanted of it.
  virtual void watch(int fd, Interest interest) = 0;
  // Only for one that is being watched.
  virtual void unwatch(int fd) = 0;
  // An event for each descriptor that is ready. Sleeps for up to timeout_ms (-1 is no limit) until
  // there is one. If a signal ends the sleep early, it still reports those that are ready.
  virtual std::vector<Event> wait(int timeout_ms) = 0;
};

}  // namespace unblock_reactor
