// Another right runtime, as unlike the first as may be. A Task is its own awaiter. A wake is a
// future tick. Switches are a tree of plain pointers, and a request beats a notification, which is
// passed on. A socket has a watch only while someone waits, and tries before it waits. A scope
// starts and frees its children itself, a turn later. A thread says that it is done by hanging up.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <coroutine>
#include <deque>
#include <future>
#include <list>
#include <map>
#include <optional>
#include <thread>
#include <type_traits>
#include <vector>

#include "task.hpp"

template <class T>
struct Slot {
  void return_value(T given) { value = std::make_unique<T>(std::move(given)); }
  std::unique_ptr<T> value;
};
template <>
struct Slot<void> {
  void return_void() {}
};

template <class T = void>
class Task {
 public:
  struct promise_type : Slot<T> {
    struct End : std::suspend_always {
      void await_suspend(std::coroutine_handle<promise_type> own) noexcept {
        if (const auto next = own.promise().parent) next.resume();
      }
    };
    Task get_return_object() { return Task{Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    End final_suspend() noexcept { return {}; }
    void unhandled_exception() { error = std::current_exception(); }

    std::coroutine_handle<> parent;
    std::exception_ptr error;
    bool is_fresh = true;
  };
  using Handle = std::coroutine_handle<promise_type>;

  explicit Task(Handle handle) : handle_{handle} {}
  Task(Task&& other) noexcept : handle_{std::exchange(other.handle_, nullptr)} {}
  ~Task() {
    if (handle_) handle_.destroy();
  }

  void start() {
    if (std::exchange(handle_.promise().is_fresh, false)) handle_.resume();
  }
  bool is_done() const { return handle_.done(); }
  T result() {
    if (handle_.promise().error) std::rethrow_exception(handle_.promise().error);
    if constexpr (!std::is_void_v<T>) return std::move(*handle_.promise().value);
  }

  bool await_ready() const { return is_done(); }
  bool await_suspend(std::coroutine_handle<> parent) {
    start();
    if (!is_done()) handle_.promise().parent = parent;
    return !is_done();
  }
  T await_resume() { return result(); }

 private:
  Handle handle_;
};

// One task's wait. However often it is rung, the task is resumed once.
class Bell {
 public:
  explicit Bell(Reactor& reactor) : reactor_{reactor} {}
  Bell(const Bell&) = delete;

  void ring() {
    if (std::exchange(has_rung_, true)) return;
    reactor_.future_tick([weak = std::weak_ptr{task_}] {
      const auto strong = weak.lock();
      if (strong) strong->resume();
    });
  }
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> task) { *task_ = task; }
  void await_resume() const {}

 private:
  Reactor& reactor_;
  std::shared_ptr<std::coroutine_handle<>> task_ = std::make_shared<std::coroutine_handle<>>();
  bool has_rung_ = false;
};

struct Stopped {};

struct Branch {
  std::atomic<bool> is_cut = false;
  Branch* parent = nullptr;
  std::list<std::pair<Bell*, Branch*>> listeners;  // At the root, for the whole tree.

  bool is_stopped() const { return is_cut || (parent != nullptr && parent->is_stopped()); }
  Branch& root() { return parent != nullptr ? parent->root() : *this; }
};

struct Context {
  struct Token {
    bool stop_requested() const { return branch != nullptr && branch->is_stopped(); }
    Branch* branch = nullptr;
  };
  void throw_if_stopped() const {
    if (stop.stop_requested()) throw Stopped{};
  }

  Reactor& reactor;
  Token stop = {};
};

class StopSwitch {
 public:
  explicit StopSwitch(const Context& parent) : reactor_{parent.reactor} {
    branch_->parent = parent.stop.branch;
  }
  Context context() const { return {reactor_, {branch_.get()}}; }
  void request_stop() {
    branch_->is_cut = true;
    for (const auto& [bell, branch] : branch_->root().listeners) {
      if (branch->is_stopped()) bell->ring();
    }
  }

 private:
  Reactor& reactor_;
  std::unique_ptr<Branch> branch_ = std::make_unique<Branch>();
};

inline Task<> hear(Context context, Bell& bell) {
  context.throw_if_stopped();
  Branch* const branch = context.stop.branch;
  if (branch != nullptr) branch->root().listeners.emplace_back(&bell, branch);
  const AtExit leave{[&] {
    if (branch != nullptr) branch->root().listeners.remove({&bell, branch});
  }};
  co_await bell;
  context.throw_if_stopped();
}

class Condition {
 public:
  Task<> wait(Context context) {
    Bell bell{context.reactor};
    waiters_.push_back(&bell);
    const AtExit leave{[&] { std::erase(waiters_, &bell); }};
    try {
      co_await hear(context, bell);
    } catch (const Stopped&) {
      if (std::erase(waiters_, &bell) == 0) notify_one();
      throw;
    }
  }
  void notify_one() {
    if (waiters_.empty()) return;
    waiters_.front()->ring();
    waiters_.pop_front();
  }
  void notify_all() {
    for (Bell* bell : std::exchange(waiters_, {})) bell->ring();
  }

 private:
  std::deque<Bell*> waiters_;
};

inline Task<> sleep_for(Context context, Clock::duration delay) {
  Bell bell{context.reactor};
  const TimerId timer = context.reactor.after(delay, [&] { bell.ring(); });
  const AtExit cancel{[&] { context.reactor.cancel(timer); }};
  co_await hear(context, bell);
}

template <class T>
T run_task(Reactor& reactor, Task<T> task) {
  const auto guard = [&]() -> Task<T> {
    const AtExit stop{[&] { reactor.stop(); }};
    co_return co_await std::move(task);
  };
  Task<T> guarded = guard();
  reactor.next_tick([&] { guarded.start(); });
  reactor.run();
  if (!guarded.is_done()) throw std::runtime_error{"the loop has ended before the task"};
  return guarded.result();
}

class AsyncSocket {
 public:
  AsyncSocket(Reactor& reactor, net::Descriptor owned) : reactor_{reactor}, fd_{std::move(owned)} {
    ::fcntl(fd(), F_SETFL, ::fcntl(fd(), F_GETFL) | O_NONBLOCK);
  }

  int fd() const { return fd_.get(); }
  void close() { fd_.close(); }
  net::Descriptor release() { return std::move(fd_); }
  Task<> readable(Context context) { return until_ready(context, reader_); }
  Task<> writable(Context context) { return until_ready(context, writer_); }

  Task<std::string> read(Context context) {
    std::string bytes(1024, ' ');
    const auto call = [&] { return ::read(fd(), bytes.data(), bytes.size()); };
    bytes.resize(co_await retry(context, reader_, call));
    co_return bytes;
  }
  Task<> write_all(Context context, std::string bytes) {
    const auto call = [&] { return ::send(fd(), bytes.data(), bytes.size(), MSG_NOSIGNAL); };
    while (!bytes.empty()) bytes.erase(0, co_await retry(context, writer_, call));
  }
  Task<net::Descriptor> accept(Context context) {
    const auto call = [&] { return ::accept(fd(), nullptr, nullptr); };
    co_return net::Descriptor{static_cast<int>(co_await retry(context, reader_, call))};
  }

 private:
  template <class Call>
  Task<ssize_t> retry(Context context, Bell*& waiter, Call call) {
    context.throw_if_stopped();
    if (++calls_ % 16 == 0 || waiter != nullptr) co_await until_ready(context, waiter);
    while (true) {
      if (const ssize_t result = call(); result >= 0) co_return result;
      const int error = errno;
      if (error == EMFILE || error == ENFILE) {
        co_await sleep_for(context, std::chrono::seconds{1});
      } else if (error == EAGAIN || error == ECONNABORTED) {
        co_await until_ready(context, waiter);
      } else {
        throw net::connection_error("socket", error);
      }
    }
  }

  Task<> until_ready(Context context, Bell*& waiter) {
    if (waiter != nullptr) throw std::logic_error{"the socket is busy"};
    Bell bell{context.reactor};
    enlist(waiter, &bell);
    const AtExit leave{[&] { enlist(waiter, nullptr); }};
    co_await hear(context, bell);
  }

  void enlist(Bell*& waiter, Bell* bell) {
    waiter = bell;
    if (reader_ == writer_) return reactor_.unwatch(fd());
    const Interest interest = reader_ == nullptr   ? Interest::write
                              : writer_ == nullptr ? Interest::read
                                                   : Interest::read_or_write;
    reactor_.watch(fd(), interest, [this] {
      for (Bell* each : {writer_, reader_}) {
        if (each != nullptr) each->ring();
      }
    });
  }

  Reactor& reactor_;
  net::Descriptor fd_;
  Bell* reader_ = nullptr;
  Bell* writer_ = nullptr;
  unsigned calls_ = 0;
};

class Scope {
 public:
  explicit Scope(const Context& parent) : stop_{parent} {}

  template <class Child>
  void start(Child child) {
    fresh_.push_back(run(std::move(child)));
    news_.notify_one();
  }
  Context context() const { return stop_.context(); }
  void request_stop() { stop_.request_stop(); }

  Task<> manage(Context caller) {
    const Context deaf{caller.reactor};
    while (true) {
      while (!fresh_.empty()) {
        running_.splice(running_.end(), fresh_, fresh_.begin());
        running_.back().start();
      }
      running_.remove_if([](const Task<>& task) { return task.is_done(); });
      if (running_.empty()) break;
      co_await news_.wait(deaf);
    }
    if (!errors_.empty()) std::rethrow_exception(errors_.front());
    caller.throw_if_stopped();
  }

 private:
  template <class Child>
  Task<> run(Child child) {
    const AtExit report{[this] { news_.notify_one(); }};
    try {
      Task<> task = child(context());
      co_await task;
    } catch (const Stopped&) {
      co_return;
    } catch (...) {
      errors_.push_back(std::current_exception());
      request_stop();
    }
  }

  StopSwitch stop_;
  Condition news_;
  std::vector<std::exception_ptr> errors_;
  std::list<Task<>> fresh_;
  std::list<Task<>> running_;
};

template <class Body>
Task<> with_scope(Context context, Body body) {
  Scope scope{context};
  scope.start([&](Context) { return body(scope); });
  co_await scope.manage(context);
}

template <class Work>
auto with_deadline(Context context, Clock::duration timeout, Work work) -> decltype(work(context)) {
  StopSwitch stop{context};
  const TimerId timer = context.reactor.every(timeout, [&] { stop.request_stop(); });
  const AtExit cancel{[&] { context.reactor.cancel(timer); }};
  try {
    co_return co_await work(stop.context());
  } catch (const Stopped&) {
    if (context.stop.stop_requested()) throw;
  }
  throw net::timeout_error(timeout);
}

template <class T>
class Queue {
 public:
  explicit Queue(std::size_t capacity) : room_{capacity} {}

  Task<> push(Context context, T item) {
    co_await sleep_for(context, {});
    while (room_ == 0) co_await changed_.wait(context);
    try_push(std::move(item));
  }
  Task<T> pop(Context context) {
    for (context.throw_if_stopped(); items_.empty();) co_await changed_.wait(context);
    co_return std::move(*try_pop());
  }
  bool try_push(T item) {
    if (room_ == 0) return false;
    --room_;
    items_.push_front(std::move(item));
    changed_.notify_all();
    return true;
  }
  std::optional<T> try_pop() {
    if (items_.empty()) return {};
    const AtExit remove{[this] { items_.pop_back(); }};
    ++room_;
    changed_.notify_all();
    return std::move(items_.back());
  }

 private:
  std::size_t room_;
  std::list<T> items_;
  Condition changed_;
};

class HostLimit {
 public:
  template <class Work>
  auto run(Context context, std::string host, Work work) -> decltype(work(context)) {
    const auto [entry, is_new] = permits_.try_emplace(host, 6);
    Queue<int>& permits = entry->second;
    for (int i = 0; is_new && i < 6; ++i) permits.try_push(i);
    const int permit = co_await permits.pop(context);
    const AtExit give_back{[&] { permits.try_push(permit); }};
    co_return co_await work(context);
  }

 private:
  std::map<std::string, Queue<int>> permits_;
};

template <class Work>
auto run_blocking(Context context, Work work) -> Task<decltype(work())> {
  context.throw_if_stopped();
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw net::connection_error("socketpair", errno);
  }
  AsyncSocket ours{context.reactor, net::Descriptor{ends[0]}};
  std::packaged_task<decltype(work())()> job{std::ref(work)};
  auto outcome = job.get_future();
  std::thread thread{[&] {
    job();
    ::close(ends[1]);
  }};
  const AtExit join{[&] { thread.join(); }};
  const Context deaf{context.reactor};
  co_await ours.read(deaf);
  co_return outcome.get();
}

// These are written in the runtime above. It connects with the file that is given.
#include "http/exchange.hpp"
#include "news/feed.hpp"
#include "other_chat.hpp"
#include "runtime/connect.hpp"

inline Task<news::Articles> fetch_within(Context context, http::Request request,
                                         Clock::duration timeout) {
  const auto follow = [&](Context limited) -> Task<news::Articles> {
    while (true) {
      http::Exchange exchange{request};
      const net::Addresses addresses = co_await addresses_of(limited, request.url.server);
      AsyncSocket socket{limited.reactor, co_await connect_in_turn(limited, addresses)};
      while (!exchange.is_done()) {
        co_await socket.write_all(limited, exchange.take_outgoing());
        exchange.received(co_await socket.read(limited));
      }
      const std::optional<http::Request> next = exchange.redirect();
      if (!next) co_return news::read_feed(exchange.take_response());
      request = *next;
    }
  };
  co_return co_await with_deadline(context, timeout, follow);
}
