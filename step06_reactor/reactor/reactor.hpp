// The event loop: it sleeps until a descriptor is ready or a timer is due, and calls back.
// It belongs to one thread.
#pragma once

#include <memory>
#include <queue>

#include "observer.hpp"
#include "poller.hpp"
#include "timer_heap.hpp"

// Only the linker needs this name, which keeps our classes apart from a program's own.
inline namespace unblock_reactor {

class Reactor {
 public:
  // Any duration converts to this without overflowing, even seconds::max().
  using Delay = std::chrono::duration<double, Clock::period>;

  Reactor();  // On poll().
  explicit Reactor(std::unique_ptr<Poller> poller) : poller_{std::move(poller)} {}
  Reactor(Reactor&&) = delete;  // Callbacks and channels hold its address.
  ~Reactor();

  // Calls back in each turn in which fd is ready. Replaces any earlier watch of it.
  void watch(int fd, Interest interest, Callback callback);
  // Call it before closing fd. Does nothing if fd is not watched.
  void unwatch(int fd);

  // A timer may be late, but is never early.
  TimerId after(Delay delay, Callback callback) { return set_timer(delay, false, callback); }
  TimerId every(Delay interval, Callback callback) { return set_timer(interval, true, callback); }
  void cancel(TimerId id) { timers_.cancel(id); }

  // Calls back in the next turn, after sockets and timers have had theirs.
  void future_tick(Callback callback);
  // Calls back as soon as the running callback returns, before anything else.
  void next_tick(Callback callback);

  // Takes turns until nothing is left to wait for. What a callback throws comes out of here.
  // A callback may not call it: that throws std::logic_error.
  void run();
  // Makes run() return at the end of this turn.
  void stop() { is_stopped_ = true; }

  // The observer must last until it is replaced. Null is none.
  void observe(Observer* observer) { observer_ = observer; }

 private:
  friend class Channel;

  struct Handler {
    std::shared_ptr<Callback> callback;
    std::uint64_t made_in_turn = 0;
  };
  // watch() makes one callback both the reader and the writer. Channels set them apart.
  struct Watch {
    Handler reader{};
    Handler writer{};
    bool polled_for_read = false;  // These two are what the poller was last told.
    bool polled_for_write = false;
    int channels = 0;

    bool has_reader() const { return reader.callback != nullptr; }
    bool has_writer() const { return writer.callback != nullptr; }
    bool is_polled() const { return polled_for_read || polled_for_write; }
  };

  Watch& watch_of(int fd);
  void tell_poller(int fd, bool reads, bool writes);
  void tell_poller_of_stops();
  void drop_callbacks();
  bool has_work() const;
  void take_turn();
  std::vector<Poller::Event> wait();
  void dispatch(Poller::Event event);
  void call_handler(const Handler& handler);
  void call(Callback callback);
  void drain_next_ticks();
  TimerId set_timer(Delay wanted, bool repeats, Callback& callback);

  std::unique_ptr<Poller> poller_;
  std::vector<Watch> watches_;  // Indexed by descriptor.
  int watch_count_ = 0;
  std::vector<int> stopped_;  // Descriptors whose channels have stopped since the last sleep.
  TimerHeap timers_;
  std::queue<Callback> future_ticks_;
  std::queue<Callback> next_ticks_;
  std::uint64_t turn_ = 0;
  bool is_running_ = false;
  bool is_stopped_ = false;
  Observer* observer_ = nullptr;
  // Channels keep weak pointers to this, to learn whether they have outlived the reactor.
  std::shared_ptr<void> lifetime_ = std::make_shared<char>();
};

}  // namespace unblock_reactor

// How many milliseconds the poller may sleep for; -1 is no limit.
int poll_timeout(bool has_queued_work, std::optional<Clock::time_point> next_deadline,
                 Clock::time_point now);
