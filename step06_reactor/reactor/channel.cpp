// The callbacks live in the reactor. A channel only remembers which of them are its own.
#include "channel.hpp"

#include <stdexcept>
#include <string>
#include <utility>

Channel::Channel(Reactor& reactor, int fd) : reactor_{&reactor}, life_{reactor.life_}, fd_{fd} {
  Reactor::Watch& watch = reactor.watch_of(fd);
  if (watch.channels == 0 && watch.interest) throw std::logic_error{"the descriptor has a watch"};
  ++watch.channels;
}

// Once the last channel has gone, the descriptor may be closed and reused: tell the poller now.
Channel::~Channel() {
  if (life_.expired()) return;
  if (--reactor_->watches_[fd_].channels == 0) reactor_->tell_poller(fd_, false, false);
  stop(Interest::read_or_write);
}

void Channel::start(Interest interest, Callback callback) {
  const bool reads = interest != Interest::write;
  const bool writes = interest != Interest::read;
  Reactor::Watch& watch = reactor_->watches_[fd_];
  if ((reads && watch.reader.callback) || (writes && watch.writer.callback)) {
    throw std::logic_error{"descriptor " + std::to_string(fd_) + " already has a " +
                           (reads && watch.reader.callback ? "reader" : "writer")};
  }
  reactor_->tell_poller(fd_, reads || watch.reader.callback, writes || watch.writer.callback);
  if (reactor_->observer_) reactor_->observer_->on_start(callback, fd_, interest);
  const Reactor::Handler handler{std::make_shared<Callback>(std::move(callback)), reactor_->turn_};
  if (reads) watch.reader = handler;
  if (writes) watch.writer = handler;
  reads_ |= reads;
  writes_ |= writes;
}

// A callback often stops only to start again, so the poller is not told until the turn ends.
void Channel::stop(Interest interest) {
  if (life_.expired() || (!reads_ && !writes_)) return;
  Reactor::Watch& watch = reactor_->watches_[fd_];
  reactor_->stopped_.push_back(fd_);
  Reactor::Handler reader;  // Destroyed only on return: their captures may own this channel.
  Reactor::Handler writer;
  if (interest != Interest::write && std::exchange(reads_, false)) std::swap(reader, watch.reader);
  if (interest != Interest::read && std::exchange(writes_, false)) std::swap(writer, watch.writer);
  Observer* observer = reactor_->observer_;
  if (observer) observer->on_stop(fd_, reader.callback != nullptr, writer.callback != nullptr);
}
