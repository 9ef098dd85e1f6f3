// The first part of wrong.hpp: tasks, waits and sockets.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <coroutine>
#include <list>
#include <optional>
#include <string>

#include "exercise/bug.hpp"
#include "task.hpp"

template <class T>
struct Value {
  void return_value(T given) { value.emplace(std::move(given)); }
  std::optional<T> value;
};
template <>
struct Value<void> {
  void return_void() {}
};

struct Unless : std::suspend_always {
  bool await_ready() const noexcept { return goes_on; }
  void await_suspend(std::coroutine_handle<>) const noexcept {
    if (next) next.resume();
  }
  bool goes_on;
  std::coroutine_handle<> next = {};
};

template <class T = void>
struct Task {
  struct promise_type : Value<T> {
    Task get_return_object() { return Task{Handle::from_promise(*this)}; }
    Unless initial_suspend() { return {{}, bug("eager")}; }
    Unless final_suspend() noexcept { return {{}, bug("frees_itself"), waiter}; }
    void unhandled_exception() {
      if (bug("rethrows_at_once")) std::rethrow_exception(std::current_exception());
      if (!bug("swallows_errors")) error = std::current_exception();
    }
    std::coroutine_handle<> waiter;
    std::exception_ptr error;
  };
  using Handle = std::coroutine_handle<promise_type>;

  struct Awaiter {
    bool await_ready() {
      if (bug("resumes_recursively")) return task.is_done();
      if (bug("await_starts_again") && !task.is_done()) task.is_started = false;
      if (!bug("await_does_not_start")) task.start();
      return task.is_done();
    }
    void await_suspend(std::coroutine_handle<> waiter) {
      if (!bug("forgets_waiter")) task.frame.promise().waiter = waiter;
      if (bug("resumes_recursively")) task.start();
    }
    T await_resume() {
      if constexpr (std::is_void_v<T>) {
        if (bug("await_of_void_is_silent")) return;
      }
      return task.result();
    }
    Task& task;
  };
  Awaiter operator co_await() { return {*this}; }

  explicit Task(Handle handle) : frame{handle} {}
  Task(Task&& other) noexcept
      : frame{other.frame}, is_started{other.is_started && !bug("move_forgets_start")} {
    if (!bug("move_keeps_handle")) other.frame = {};
  }
  ~Task() {
    if (frame && (frame.done() || !bug("frees_only_when_done"))) frame.destroy();
  }

  void start() {
    if (!std::exchange(is_started, true) || bug("starts_again")) frame.resume();
  }
  bool is_done() const { return frame.done(); }
  T result() {
    if (!is_done()) throw std::logic_error{"too soon"};
    if (frame.promise().error) std::rethrow_exception(frame.promise().error);
    if constexpr (!std::is_void_v<T>) return std::move(*frame.promise().value);
  }

  Handle frame;
  bool is_started = false;
};

struct Stopped {};

struct Flag {
  bool is_up = false;
  std::list<Callback> callbacks;
};

struct Token {
  bool stop_requested() const { return flag && flag->is_up; }
  std::shared_ptr<Flag> flag;
};

struct Context {
  void throw_if_stopped() const {
    if (!stop.stop_requested()) return;
    if (bug("request_is_used_up")) stop.flag->is_up = false;
    throw Stopped{};
  }
  Reactor& reactor;
  Token stop = {};
};

struct Listener {
  Listener(const Token& token, Callback callback) : flag{token.flag} {
    if (flag) entry = flag->callbacks.insert(flag->callbacks.end(), std::move(callback));
  }
  Listener(const Listener&) = delete;
  ~Listener() {
    if (flag && bug("keeps_callbacks")) *entry = [] {};
    if (flag && !bug("keeps_callbacks")) flag->callbacks.erase(entry);
  }
  std::shared_ptr<Flag> flag;
  std::list<Callback>::iterator entry;
};

struct Condition {
  struct Wait {
    Wait(Condition& owner, Context given) : condition{owner}, context{std::move(given)} {}
    ~Wait() {
      if (is_waiting && !bug("stays_in_line")) condition.waiters.remove(this);
      if (!bug("keeps_wake")) context.reactor.cancel(timer);
    }

    bool await_ready() {
      context.throw_if_stopped();
      return std::exchange(condition.is_owed, false);
    }
    void await_suspend(std::coroutine_handle<> suspended) {
      task = suspended;
      condition.waiters.push_back(this);
      is_waiting = true;
      listener.emplace(context.stop, [this] {
        if (!is_waiting && bug("wakes_twice")) timer = context.reactor.after({}, [] {});
        if (!is_waiting) return;
        is_stopped = true;
        // Its place in the token's list has to outlast this callback, for the story to go on.
        if (bug("resumes_in_request")) listener->flag = nullptr;
        wake(bug("resumes_in_request"));
      });
    }
    void await_resume() const {
      if (is_stopped) throw Stopped{};
      if (bug("spends_notification")) context.throw_if_stopped();
    }

    void wake(bool at_once) {
      if (!bug("leaves_line_late")) {
        condition.waiters.remove(this);
        is_waiting = false;
      }
      if (at_once) return task.resume();
      if (bug("wakes_by_next_tick")) {
        return context.reactor.next_tick([weak = std::weak_ptr{life}, next = task] {
          if (!weak.expired()) next.resume();
        });
      }
      if (bug("wakes_by_bare_tick")) return context.reactor.future_tick(task);
      context.reactor.cancel(timer);
      timer = context.reactor.after({}, task);
    }

    Condition& condition;
    Context context;
    std::coroutine_handle<> task;
    std::optional<Listener> listener;
    TimerId timer{};
    std::shared_ptr<void> life = bug("wakes_by_next_tick") ? std::make_shared<Flag>() : nullptr;
    bool is_waiting = false;
    bool is_stopped = false;
  };

  Wait wait(Context context) { return {*this, std::move(context)}; }
  void notify_one() {
    is_owed = waiters.empty() && bug("remembers_notification");
    if (waiters.empty()) return;
    (bug("wakes_newest") ? waiters.back() : waiters.front())->wake(bug("resumes_in_notifier"));
  }
  void notify_all() {
    for (auto left = bug("all_is_one") ? 1 : waiters.size(); left > 0; --left) notify_one();
  }

  std::list<Wait*> waiters;
  bool is_owed = false;
};

inline Task<> sleep_for(Context context, Clock::duration delay) {
  if (bug("skips_zero_sleep") && delay.count() == 0) co_return;
  if (bug("sleeps_whole_ms")) delay = std::chrono::floor<std::chrono::milliseconds>(delay);
  Condition alarm;
  const TimerId timer = context.reactor.after(delay, [&] { alarm.notify_one(); });
  const AtExit cancel{[&] {
    if (!bug("keeps_alarm")) context.reactor.cancel(timer);
  }};
  co_await alarm.wait(context);
}

template <class T>
Task<T> then_stop(Reactor& reactor, Task<T> task) {
  const AtExit stop{[&] {
    if (!bug("never_stops_loop")) reactor.stop();
  }};
  co_return co_await task;
}

template <class T>
T run_task(Reactor& reactor, Task<T> task) {
  Task<T> whole = then_stop(reactor, std::move(task));
  whole.start();
  if (!whole.is_done() || bug("runs_loop_anyway")) reactor.run();
  if (!whole.is_done() && !bug("trusts_run")) throw std::runtime_error{"unfinished"};
  return whole.result();
}

struct AsyncSocket {
  struct Side {
    Condition ready;
    bool is_taken = false;
  };

  AsyncSocket(Reactor& loop, net::Descriptor given) : reactor{loop}, owned{std::move(given)} {
    if (!bug("blocking")) ::fcntl(fd(), F_SETFL, O_NONBLOCK);
  }
  ~AsyncSocket() {
    if (bug("unwatches_old_number")) reactor.unwatch(first_number);
  }

  int fd() const { return owned.get(); }
  void close() { owned.close(); }
  net::Descriptor release() { return std::move(owned); }
  Task<> readable(Context context) { return wait(std::move(context), reader); }
  Task<> writable(Context context) { return wait(std::move(context), writer); }

  Task<std::string> read(Context context) {
    const Context shield{context.reactor};
    const Context& chosen = bug("read_is_shielded") ? shield : context;
    std::array<char, 1024> buffer{};
    const bool tries_first = bug(reader.is_taken ? "reader_slips_in" : "reads_first");
    for (bool waits = !tries_first;; waits = true) {
      if (waits) co_await readable(chosen);
      const ssize_t count = ::recv(fd(), buffer.data(), buffer.size() - 1, 0);
      has_read |= count > 0;
      if (bug("loses_bytes")) context.throw_if_stopped();
      if (count >= 0 && bug("reads_to_nul")) co_return buffer.data();
      if (count >= 0) co_return std::string(buffer.data(), count);
      if (bug(errno == EWOULDBLOCK ? "trusts_readiness" : "reset_is_end")) co_return "";
      if (errno != EWOULDBLOCK) throw net::connection_error("recv", errno);
    }
  }

  Task<> write_all(Context context, const std::string& bytes) {
    return bug("bytes_by_reference") ? write_later(std::move(context), bytes)
                                     : write_copy(std::move(context), bytes);
  }
  Task<> write_later(Context context, const std::string& bytes) {
    co_await write_copy(context, bytes);
  }
  Task<> write_copy(Context context, std::string bytes) {
    if (!bug("write_does_not_look")) context.throw_if_stopped();
    if (writer.is_taken && !bug("writer_slips_in")) co_await writable(context);  // It throws.
    for (std::size_t sent = 0; sent < bytes.size();) {
      const ssize_t count = ::send(fd(), &bytes[bug("sends_from_start") ? 0 : sent],
                                   bytes.size() - sent, bug("sigpipe") ? 0 : MSG_NOSIGNAL);
      if (count < 0 && errno != EWOULDBLOCK) throw net::connection_error("send", errno);
      if (bug("sends_once")) co_return;
      sent += std::max<ssize_t>(count, 0);
      if (sent < bytes.size()) co_await writable(context);
    }
  }

  Task<net::Descriptor> accept(Context context) {
    const Context shield{context.reactor};
    const Context& for_pause = bug("pause_is_shielded") ? shield : context;
    while (true) {
      co_await readable(context);
      if (const int client = ::accept(fd(), nullptr, nullptr); client >= 0) {
        co_return net::Descriptor{client};
      }
      if (errno == EMFILE || (errno == ENFILE && !bug("enfile_is_fatal"))) {
        if (!bug("emfile_spins")) co_await sleep_for(for_pause, std::chrono::milliseconds{50});
      } else if (errno != EWOULDBLOCK && (errno != ECONNABORTED || bug("abort_is_fatal"))) {
        throw net::connection_error("accept", errno);
      }
    }
  }

  Task<> wait(Context context, Side& side) {
    if (std::exchange(side.is_taken, true) && !bug("allows_two")) throw std::logic_error{"taken"};
    bool is_woken = false;
    const AtExit leave{[&] {
      side.is_taken = false;
      bug("either_unwatches") && !is_woken ? reactor.unwatch(fd()) : rewatch(side);
    }};
    rewatch(side);
    co_await side.ready.wait(context);
    is_woken = true;
  }

  void rewatch(const Side& changed) {
    if (!reader.is_taken && !writer.is_taken) return reactor.unwatch(fd());
    Interest interest = reader.is_taken ? Interest::read : Interest::write;
    if (reader.is_taken && writer.is_taken) {
      interest = &changed == &reader ? Interest::read : Interest::write;
      if (!bug("replaces_watch")) interest = Interest::read_or_write;
    }
    if (bug("always_wants_both") && has_written) interest = Interest::read_or_write;
    has_written |= writer.is_taken;
    reactor.watch(fd(), interest, [this] {
      if (!bug("reader_hogs") || !has_read || !reader.is_taken) writer.ready.notify_all();
      reader.ready.notify_all();
    });
  }

  Reactor& reactor;
  net::Descriptor owned;
  int first_number = fd();
  bool has_read = false;
  bool has_written = false;
  Side reader;
  Side writer;
};
