// How a task is asked to stop, and how it says that it has.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <utility>

// Not a std::exception, so that a handler for errors lets it pass.
struct Stopped {};

struct StopState {
  // No callback resumes a task, so the list cannot change under this loop.
  void request() {
    if (is_requested) return;
    is_requested = true;
    for (const Callback& callback : callbacks) callback();
  }

  std::atomic<bool> is_requested = false;  // A blocking call may look, from its own thread.
  std::list<Callback> callbacks;
};

struct StopToken {
  bool stop_requested() const { return state && state->is_requested; }

  std::shared_ptr<StopState> state;  // Nobody can stop a token that has none.
};

// What every wait is handed: the loop to wait on, and a way to hear that it is no longer wanted.
struct Context {
  void throw_if_stopped() const {
    if (stop.stop_requested()) throw Stopped{};
  }

  Reactor& reactor;
  StopToken stop = {};
};

// For as long as it lives, a stop request calls back: at once, if there has been one already.
class StopCallback {
 public:
  StopCallback(const StopToken& token, Callback callback) : state_{token.state} {
    if (token.stop_requested()) callback();
    if (state_) place_ = state_->callbacks.insert(state_->callbacks.end(), std::move(callback));
  }
  StopCallback(const StopCallback&) = delete;
  ~StopCallback() {
    if (state_) state_->callbacks.erase(place_);
  }

 private:
  std::shared_ptr<StopState> state_;
  std::list<Callback>::iterator place_;
};

// Asks all who hold its context to stop. Its parent's request is passed on; its own never goes up.
class StopSwitch {
 public:
  explicit StopSwitch(const Context& parent)
      : reactor_{parent.reactor}, pass_on_{parent.stop, [this] { request_stop(); }} {}

  Context context() const { return {reactor_, StopToken{state_}}; }
  void request_stop() { state_->request(); }

 private:
  Reactor& reactor_;
  std::shared_ptr<StopState> state_ = std::make_shared<StopState>();
  StopCallback pass_on_;
};
