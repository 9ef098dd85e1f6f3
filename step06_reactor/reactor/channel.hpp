// A handle to a descriptor's reader and its writer, which takes them away when it goes.
#pragma once

#include "reactor.hpp"

inline namespace unblock_reactor {

// Destroy it before the descriptor is closed: as a member, declare it after the descriptor.
class Channel {
 public:
  // A descriptor may have many channels, or one watch. Mixing them throws std::logic_error.
  Channel(Reactor& reactor, int fd);
  Channel(Channel&& other) noexcept = default;
  ~Channel();

  // Calls back in each turn in which the descriptor is ready for that. It can have one reader and
  // one writer. A second of either throws std::logic_error, as does a channel that was moved from.
  void start(Interest interest, Callback callback);
  // Does nothing if this channel has not started that.
  void stop(Interest interest);

 private:
  Reactor* reactor_;
  std::weak_ptr<void> reactor_lifetime_;  // Expires if the reactor goes, or this is moved from.
  int fd_;
  bool is_reader_ = false;
  bool is_writer_ = false;
};

}  // namespace unblock_reactor
