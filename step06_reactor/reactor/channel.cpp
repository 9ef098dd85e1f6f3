// The callbacks live in the reactor. A channel only remembers which of them are its own.
#include "channel.hpp"

#include <stdexcept>
#include <string>
#include <utility>

static std::logic_error taken(int fd, const std::string& by) {
  return std::logic_error{"descriptor " + std::to_string(fd) + " already has a " + by};
}

Channel::Channel(Reactor& reactor, int fd)
    : reactor_{&reactor}, reactor_lifetime_{reactor.lifetime_}, fd_{fd} {
  Reactor::Watch& watch = reactor.watch_of(fd);
  if (watch.channels == 0 && watch.is_polled()) throw taken(fd, "watch");
  ++watch.channels;
}

Channel::~Channel() {
  if (reactor_lifetime_.expired()) return;
  Reactor::Watch& watch = reactor_->watches_[fd_];
  --watch.channels;
  // Once the last channel has gone, the descriptor may be closed and reused: tell the poller now.
  if (watch.channels == 0) reactor_->tell_poller(fd_, false, false);
  stop(Interest::read_or_write);
}

void Channel::start(Interest interest, Callback callback) {
  if (reactor_lifetime_.expired()) {
    throw std::logic_error{"the channel has been moved from, or its reactor has gone"};
  }
  const bool reads = interest != Interest::write;
  const bool writes = interest != Interest::read;
  Reactor::Watch& watch = reactor_->watches_[fd_];
  if (reads && watch.has_reader()) throw taken(fd_, "reader");
  if (writes && watch.has_writer()) throw taken(fd_, "writer");

  reactor_->tell_poller(fd_, reads || watch.has_reader(), writes || watch.has_writer());
  if (reactor_->observer_) reactor_->observer_->on_start(callback, fd_, interest);
  const Reactor::Handler handler{std::make_shared<Callback>(std::move(callback)), reactor_->turn_};
  if (reads) {
    watch.reader = handler;
    is_reader_ = true;
  }
  if (writes) {
    watch.writer = handler;
    is_writer_ = true;
  }
}

void Channel::stop(Interest interest) {
  const bool stops_reader = is_reader_ && interest != Interest::write;
  const bool stops_writer = is_writer_ && interest != Interest::read;
  if (reactor_lifetime_.expired() || (!stops_reader && !stops_writer)) return;

  // A callback often stops only to start again, so the poller is not told until the turn ends.
  reactor_->stopped_.push_back(fd_);
  if (reactor_->observer_) reactor_->observer_->on_stop(fd_, stops_reader, stops_writer);
  Reactor::Watch& watch = reactor_->watches_[fd_];
  Reactor::Watch removed;  // Destroyed only on return: a callback's captures may own this channel.
  if (stops_reader) {
    std::swap(removed.reader, watch.reader);
    is_reader_ = false;
  }
  if (stops_writer) {
    std::swap(removed.writer, watch.writer);
    is_writer_ = false;
  }
}
