// The second part of wrong.hpp: switches, scopes, deadlines, queues and threads.
#pragma once

#include <deque>
#include <future>
#include <map>
#include <type_traits>
#include <vector>

#include "wrong_coroutines.hpp"

struct StopSwitch {
  explicit StopSwitch(const Context& above)
      : parent{above}, listener{above.stop, [this] { request_stop(); }} {
    flag->is_up = above.stop.stop_requested() && !bug("late_switch_is_deaf");
  }

  Context context() const { return {parent.reactor, {flag}}; }
  void request_stop() {
    if (std::exchange(flag->is_up, true)) return;
    if (bug("stops_parent") && parent.stop.flag) parent.stop.flag->is_up = true;
    for (const Callback& callback : flag->callbacks) callback();
  }

  Context parent;
  std::shared_ptr<Flag> flag = std::make_shared<Flag>();
  Listener listener;
};

struct Scope {
  explicit Scope(const Context& parent) : stop{parent} {}

  template <class Child>
  void start(Child child) {
    auto kept = std::make_unique<Child>(std::move(child));
    std::optional<Task<>> task;
    if (bug("calls_outside_try")) task.emplace((*kept)(context()));
    ++running;
    children.push_back(look_after(std::move(kept), std::move(task)));
    children.back().start();
  }
  Context context() const { return stop.context(); }
  void request_stop() {
    has_stopped_itself = true;
    stop.request_stop();
  }

  template <class Child>
  Task<> look_after(std::unique_ptr<Child> child, std::optional<Task<>> task) {
    try {
      if (!task) task.emplace((*child)(context()));
      task->start();
      if (bug("drops_function") && !has_waited && running > 1) child.reset();
      Task<>& named = *task;
      co_await named;
    } catch (const Stopped&) {
      was_stopped = true;
      if (bug("stop_spreads")) request_stop();
    } catch (...) {
      if (!error || bug("last_error_wins")) error = std::current_exception();
      if (!bug("siblings_run_on")) request_stop();
      if (bug("throws_early")) ended.notify_one();
    }
    task.reset();
    if (!bug("keeps_captures")) child.reset();
    if (bug("erases_itself") && has_waited) children.clear();
    if (!bug("piles_up")) children.remove_if([](const Task<>& each) { return each.is_done(); });
    if (--running == 0 || bug("waits_for_one")) ended.notify_one();
  }

  StopSwitch stop;
  Condition ended;
  std::exception_ptr error;
  bool was_stopped = false;
  bool has_stopped_itself = false;
  bool has_waited = false;
  int running = 0;
  std::list<Task<>> children;
};

inline Task<> with_scope(Context context, std::function<Task<>(Scope&)> body) {
  Scope scope{context};
  if (bug("body_escapes") || bug("drops_body")) {
    co_await body(scope);
    if (bug("drops_body")) body = nullptr;
  } else {
    scope.start([&](const Context&) { return body(scope); });
  }
  scope.has_waited = true;
  const Context shield{context.reactor};
  const Context& chosen = bug("scope_is_unshielded") ? context : shield;
  if (bug("waits_without_looking")) co_await scope.ended.wait(chosen);
  while (scope.running > 0) {
    co_await scope.ended.wait(chosen);
    if (bug("waits_for_one") || bug("throws_early")) break;
  }
  if (bug("stop_hides_error")) context.throw_if_stopped();
  try {
    if (scope.error) std::rethrow_exception(scope.error);
  } catch (int) {
    if (!bug("loses_odd_errors")) throw;
  }
  if (scope.has_stopped_itself && bug("own_stop_hides_callers")) co_return;
  if (scope.was_stopped && bug("own_stop_escapes")) throw Stopped{};
  if (scope.was_stopped && !bug("scope_swallows_stop")) context.throw_if_stopped();
}

template <class Work>
std::invoke_result_t<Work, Context> with_deadline(Context context, Clock::duration timeout,
                                                  Work work) {
  StopSwitch stop{context};
  const TimerId timer = context.reactor.after(timeout, [&] { stop.request_stop(); });
  const AtExit cancel{[&] {
    if (!bug("keeps_deadline")) context.reactor.cancel(timer);
  }};
  try {
    co_return co_await work(stop.context());
  } catch (const Stopped&) {
    if (bug("timeout_is_stopped")) throw;
    if (!bug("claims_outer_deadline")) context.throw_if_stopped();
  } catch (...) {
    if (!bug("hides_late_error") || !stop.flag->is_up) throw;
  }
  throw net::timeout_error(timeout);
}

template <class T>
struct Queue {
  explicit Queue(std::size_t most) : capacity{most + (bug("one_too_many") ? 1 : 0)} {}

  Task<> push(Context context, T item) {
    context.throw_if_stopped();
    while (items.size() >= capacity) {
      co_await wait_for(context, has_room, !bug("push_takes_the_wake"));
      if (bug("push_waits_once")) break;
    }
    try_push(std::move(item));
    if (bug("push_throws_after_adding")) context.throw_if_stopped();
  }
  Task<T> pop(Context context) {
    if (!bug("pop_does_not_look")) context.throw_if_stopped();
    while (items.empty()) co_await wait_for(context, has_items, !bug("pop_takes_the_wake"));
    std::optional<T> item = try_pop();
    if (bug("pop_throws_after_taking")) context.throw_if_stopped();
    co_return std::move(*item);
  }
  bool try_push(T item) {
    if (items.size() >= capacity) return false;
    if (items.empty() || !bug("wakes_only_when_empty")) has_items.notify_one();
    items.push_back(std::move(item));
    return true;
  }
  std::optional<T> try_pop() {
    if (items.empty()) return std::nullopt;
    if (!bug("pop_wakes_nobody")) has_room.notify_one();
    const AtExit remove{[this] { items.pop_front(); }};
    return std::move(items.front());
  }

  static Task<> wait_for(Context context, Condition& change, bool passes_on) {
    const AtExit leave{[&] {
      if (passes_on) change.notify_one();
    }};
    co_await change.wait(context);
    passes_on = false;
  }

  std::size_t capacity;
  std::deque<T> items;
  Condition has_items;
  Condition has_room;
};

struct HostLimit {
  template <class Work>
  std::invoke_result_t<Work, Context> run(Context context, std::string host, Work work) {
    Queue<int>& places = hosts.try_emplace(bug("one_limit_for_all") ? "" : host, 6).first->second;
    bool has_place = bug("gives_back_unearned");
    const AtExit leave{[&] {
      if (std::uncaught_exceptions() > 0 && bug("place_kept_on_error")) return;
      if (has_place) places.try_pop();
    }};
    co_await places.push(context, 0);
    has_place = true;
    co_return co_await work(context);
  }

  std::map<std::string, Queue<int>> hosts;
};

template <class Work>
Task<std::invoke_result_t<Work>> run_blocking(Context context, Work work) {
  if (!bug("begins_when_stopped")) context.throw_if_stopped();
  if (bug("works_in_place")) co_return work();
  net::Pipe pipe;
  if (bug("leaks_pipe") && ::dup(pipe.writer.get()) < 0) throw net::connection_error("dup", errno);
  AsyncSocket reader{context.reactor, std::move(pipe.reader)};
  auto outcome = std::async(std::launch::async, [&] {
    const AtExit signal{[&] {
      if (bug("calls_the_loop")) context.reactor.future_tick([] {});
      if (std::uncaught_exceptions() == 0 || !bug("silent_on_error")) pipe.signal();
    }};
    return work();
  });
  const Context shield{context.reactor};
  const Context& chosen = bug("thread_is_unshielded") ? context : shield;
  for (char byte = 0; ::read(reader.fd(), &byte, 1) != 1;) {
    if (bug("keeps_looking")) {
      co_await sleep_for(chosen, std::chrono::milliseconds{100});
    } else {
      co_await reader.readable(chosen);
    }
  }
  co_return outcome.get();
}
