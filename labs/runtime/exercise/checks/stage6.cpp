// Stage 6: Queue, and HostLimit.
#include <algorithm>
#include <deque>

#include "connection.hpp"

namespace unblock_checks {
namespace {

// Its items, in order, as one string.
std::string drain(Queue& queue) {
  std::string items;
  for (int i = 0; i < 20; ++i) {
    const std::optional<Item> item = queue.try_pop();
    if (item) items += item->text;
  }
  return items;
}

bool try_push(Queue& queue, const std::string& text) {
  const bool is_taken = queue.try_push(text);
  note("try_push(\"" + text + "\") gives " + (is_taken ? "true" : "false"));
  return is_taken;
}

Task<> produce(Context context, Queue& queue, std::string items, std::string& pushed) {
  for (const char item : items) {
    const std::string text{item};
    co_await queue.push(context, text);
    note("  " + text + " has been pushed");
    pushed += item;
  }
}

Task<> consume(Context context, Queue& queue, std::string& popped) {
  while (true) {
    const Item item = co_await queue.pop(context);
    note("  " + item.text + " has been popped");
    popped += item.text;
  }
}

Task<> pushes_and_pops(Context context, Queue& queue) {
  co_await queue.push(context, "x");
  co_await queue.pop(context);
}

Task<> pops_and_pushes(Context context, Queue& queue) {
  co_await queue.pop(context);
  co_await queue.push(context, "c");
}

// Does the job over and over under a deadline, though it never has to wait.
void expect_a_deadline_to_reach(Scene& scene, const std::string& what, const Job<>& job) {
  check::tell("Under a deadline, a task does nothing but " + what + ", and never has to wait.");
  const Job<> for_ever = [&](Context context) -> Task<> {
    for (int i = 0; i < 25'000; ++i) {
      co_await job(context);
      scene.kernel.spend(1us);
    }
    check::fail(
        "It has done that 25,000 times, and the deadline's timer has had no turn. Count such\n"
        "calls, and go back to the loop at least once in 10,000.");
  };
  const Run a{"A", "with_deadline(0.1 ms)", with_deadline(scene.context(), 100us, for_ever)};
  scene.pass(100ms);
  a.expect(throws_timeout);
}

// Fetches under one HostLimit. Each waits at a gate of its own.
class Fetches {
 public:
  Run& begin(const Context& context, const std::string& host, const char* trouble = nullptr) {
    const std::string name = "fetch " + std::to_string(runs_.size() + 1);
    Gate& gate = gates.emplace_back();
    const Job<Item> fetch = [this, &gate, name, trouble](Context given) -> Task<Item> {
      note("  " + name + " is under way");
      ++begun;
      co_await gate;
      given.throw_if_stopped();
      if (trouble != nullptr) raise("  " + name, trouble);
      co_return Item{"news"};
    };
    return runs_.emplace_back(name, "limit.run(\"" + host + "\")",
                              limit_.run(context, host, fetch));
  }
  void expect_begun(Scene& scene, int count, const std::string& advice) const {
    scene.settle();
    expect(begun == count, std::to_string(begun) + " fetches have begun so far, and it should be " +
                               std::to_string(count) + ".\n" + advice);
  }

  std::deque<Gate> gates;
  int begun = 0;

 private:
  HostLimit limit_;
  std::deque<Run> runs_;
};

}  // namespace

STAGE_CHECK(6, KeepsItsOrderAndItsCapacity) {
  const Scene scene;
  note("Queue queue{3}");
  Queue queue{3};
  expect(!queue.try_pop(), "try_pop() gives an item from an empty queue.");
  for (const char* item : {"a", "b", "c"}) expect(try_push(queue, item), "There is room for that.");
  expect(!try_push(queue, "d"), "The queue was full.");
  expect_same("What try_pop() gives, in order", drain(queue), "abc");
  expect(try_push(queue, "e"), "There is room again.");
}

STAGE_CHECK(6, MakesAConsumerWaitForAnItem) {
  Scene scene;
  Queue queue{2};
  const Run a{"A", "queue.pop()", queue.pop(scene.context())};
  const Run b{"B", "queue.pop()", queue.pop(scene.context())};
  scene.expect_rest("Wait on a Condition.");
  a.expect(still_waits, "The queue is empty.");
  try_push(queue, "x");
  const Run c{"C", "queue.push(\"x\")", queue.push(scene.context(), "x")};
  scene.settle();
  for (const Run* each : {&a, &b}) {
    each->expect("gives \"x\"",
                 "Each item that is added, by either function, should wake a consumer.");
  }
}

STAGE_CHECK(6, MakesAProducerWaitForRoom) {
  Scene scene;
  Queue queue{2};
  try_push(queue, "a");
  try_push(queue, "b");
  const Run a{"A", "queue.push(\"x\")", queue.push(scene.context(), "x")};
  const Run b{"B", "queue.push(\"x\")", queue.push(scene.context(), "x")};
  scene.expect_rest("Wait on a Condition.");
  a.expect(still_waits, "The queue is full.");
  note("try_pop()");
  queue.try_pop();
  const Run c{"C", "queue.pop()", queue.pop(scene.context())};
  scene.settle();
  c.expect("gives \"b\"");
  for (const Run* each : {&a, &b}) {
    each->expect(returns, "Each item that is taken, by either function, should wake a producer.");
  }
  expect_same("What is left in the queue", drain(queue), "xx");
}

STAGE_CHECK(6, LooksAgainAfterItIsWoken) {
  Scene scene;
  const std::string advice = "Someone else got there first. Wait in a `while`, and not an `if`.";
  Queue queue{1};
  try_push(queue, "a");
  const Run a{"A", "queue.push(\"b\")", queue.push(scene.context(), "b")};
  scene.settle();
  note("try_pop()");
  queue.try_pop();
  const bool is_overtaken = try_push(queue, "c");  // A queue may keep the place for A.
  scene.settle();
  a.expect(is_overtaken ? still_waits : returns, advice);

  Queue other{1};
  const Run b{"B", "other.pop()", other.pop(scene.context())};
  scene.settle();
  note("other.try_push(\"d\"), and at once other.try_pop(). B may wake to find nothing");
  other.try_push("d");
  const bool is_taken = other.try_pop().has_value();
  scene.settle();
  b.expect(is_taken ? still_waits : "gives \"d\"", advice);
}

// A queue may hand an item straight to the task that it wakes, so these ask only that nobody is
// left waiting for something that is there.
STAGE_CHECK(6, WakesTheNextWhenAWokenTaskIsDestroyed) {
  Scene scene;
  const std::string advice = "A was woken, and has gone. Pass its wake-up on, in a destructor.";
  Queue queue{1};
  Run a{"A", "queue.pop()", queue.pop(scene.context())};
  const Run b{"B", "queue.pop()", queue.pop(scene.context())};
  scene.settle();
  try_push(queue, "x");
  a.destroy();
  scene.settle();
  expect(b.has_ended() || try_push(queue, "x"), "B still waits, beside an item.\n" + advice);

  Queue full{1};
  full.try_push("x");
  Run c{"A", "full.push()", full.push(scene.context(), "a")};
  const Run d{"B", "full.push()", full.push(scene.context(), "b")};
  scene.settle();
  note("full.try_pop()");
  full.try_pop();
  c.destroy();
  scene.settle();
  expect(d.has_ended() || full.try_pop(), "B still waits, though there is room.\n" + advice);
}

STAGE_CHECK(6, DoesNothingForAStoppedTask) {
  Scene scene;
  Queue queue{2};
  try_push(queue, "a");
  StopSwitch stop{scene.context()};
  note("stop.request_stop()");
  stop.request_stop();
  const std::string advice =
      "Look at the token first, or a task that is never kept waiting could never be stopped.";
  const Run a{"A", "queue.push(stop.context(), \"b\")", queue.push(stop.context(), "b")};
  const Run b{"B", "queue.pop(stop.context())", queue.pop(stop.context())};
  scene.settle();
  a.expect(throws_stopped, advice);
  b.expect(throws_stopped, advice);
  expect_same("What is left in the queue", drain(queue), "a");
}

STAGE_CHECK(6, LosesNoItemWhenAConsumerIsStoppedAtEveryPoint) {
  at_every_point([](Scene& scene) {
    Queue queue{1};
    StopSwitch stop{scene.context()};
    std::string pushed;
    std::string popped;
    const Run a{"A", "pop() after pop(), until stopped,", consume(stop.context(), queue, popped)};
    const Run b{"B", "pop() after pop()", consume(scene.context(), queue, popped)};
    const Run c{"C", "four pushes", produce(scene.context(), queue, "abcd", pushed)};
    scene.interrupt("A's context is stopped", [&] { stop.request_stop(); });
    scene.pass(60ms);
    a.expect(stop.context().stop_requested() ? throws_stopped : still_waits);
    c.expect(returns, "A was woken for an item, and left it. Nobody has told B that it is there.");
    std::sort(popped.begin(), popped.end());
    expect(popped == "abcd",
           "Of a, b, c and d, they have popped " + excerpt(popped) +
               ".\nA pop that throws must have taken nothing, not even a wake-up.");
  });
}

STAGE_CHECK(6, AddsNoItemWhenAProducerIsStoppedAtEveryPoint) {
  at_every_point([](Scene& scene) {
    Queue queue{1};
    StopSwitch stop{scene.context()};
    std::string pushed;
    std::string popped;
    const Run a{"A", "three pushes, unless stopped,",
                produce(stop.context(), queue, "abc", pushed)};
    const Run b{"B", "two pushes", produce(scene.context(), queue, "xy", pushed)};
    const Run c{"C", "pop() after pop()", consume(scene.context(), queue, popped)};
    scene.interrupt("A's context is stopped", [&] { stop.request_stop(); });
    scene.pass(60ms);
    expect(a.has_ended(), "A still waits.");
    b.expect(returns, "A was woken for a free place, and left it. Nobody has told B of it.");
    for (std::string* items : {&pushed, &popped}) std::sort(items->begin(), items->end());
    expect(popped == pushed, "The pushes that returned were " + excerpt(pushed) +
                                 ", but C has popped " + excerpt(popped) +
                                 ".\nA push that throws must have added nothing.");
  });
}

STAGE_CHECK(6, HoldsEachHostToSixFetches) {
  Scene scene;
  Fetches fetches;
  const Run& first = fetches.begin(scene.context(), "aurora");
  for (int i = 0; i < 7; ++i) fetches.begin(scene.context(), "aurora");
  fetches.expect_begun(scene, 6, "A host has six at a time.");
  fetches.begin(scene.context(), "beacon");
  fetches.expect_begun(scene, 7, "Each host has a limit of its own.");
  fetches.gates[0].open();
  fetches.expect_begun(scene, 8,
                       "Fetch 1 has ended with a value, so it should give its place back.");
  first.expect("gives \"news\"");
}

STAGE_CHECK(6, GivesAPlaceBackHoweverAFetchEnds) {
  Scene scene;
  StopSwitch stop{scene.context()};
  Fetches fetches;
  const Run& failing = fetches.begin(scene.context(), "aurora", "trouble");
  Run& dropped = fetches.begin(scene.context(), "aurora");
  const Run& stopped = fetches.begin(stop.context(), "aurora");
  for (int i = 0; i < 3; ++i) fetches.begin(scene.context(), "aurora");
  scene.settle();
  const Run& in_line = fetches.begin(stop.context(), "aurora");
  for (int i = 0; i < 4; ++i) fetches.begin(scene.context(), "aurora");
  note("the context of fetches 3 and 7 is stopped");
  stop.request_stop();
  fetches.expect_begun(scene, 6, "Fetch 7 never had a place, so it has none to give back.");
  in_line.expect(throws_stopped);
  const std::string advice = "Give the place back in a destructor.";
  fetches.gates[0].open();
  fetches.expect_begun(scene, 7, advice);
  failing.expect("throws \"trouble\"");
  dropped.destroy();
  fetches.expect_begun(scene, 8, advice);
  fetches.gates[2].open();
  fetches.expect_begun(scene, 9, advice);
  stopped.expect(throws_stopped, "The work should be given the caller's context.");
}

STAGE_CHECK(6, PassesAPlaceOnWhenAWokenFetchIsDestroyed) {
  Scene scene;
  Fetches fetches;
  for (int i = 0; i < 6; ++i) fetches.begin(scene.context(), "aurora");
  Run& woken = fetches.begin(scene.context(), "aurora");
  fetches.begin(scene.context(), "aurora");
  scene.settle();
  fetches.gates[0].open();
  woken.destroy();
  scene.settle();
  expect(times_noted("  fetch 8 is under way") == 1,
         "Fetch 7 was woken for a place, and has gone. Fetch 8 should have been given it.");
}

STAGE_CHALLENGE(6, ServesWaitersInTheOrderInWhichTheyCame) {
  Scene scene;
  const std::string advice =
      "Keep it for the task that was woken, or that can be overtaken for ever.";
  Queue queue{1};
  const Run a{"A", "queue.pop()", queue.pop(scene.context())};
  const Run b{"B", "queue.pop()", queue.pop(scene.context())};
  scene.settle();
  const Run c{"C", "push(\"x\"), and at once pop(),", pushes_and_pops(scene.context(), queue)};
  scene.settle();
  a.expect("gives \"x\"", advice);
  try_push(queue, "y");
  scene.settle();
  b.expect("gives \"y\"", "B came before C.");

  Queue full{1};
  full.try_push("x");
  const Run d{"D", "full.push()", full.push(scene.context(), "d")};
  scene.settle();
  const Run e{"E", "full.pop(), and at once push(),", pops_and_pushes(scene.context(), full)};
  scene.settle();
  d.expect(returns, advice);

  Fetches fetches;
  for (int i = 0; i < 7; ++i) fetches.begin(scene.context(), "aurora");
  scene.settle();
  fetches.gates[0].open();
  fetches.begin(scene.context(), "aurora");
  scene.settle();
  expect(times_noted("  fetch 7 is under way") == 1, "Fetch 8 has taken the place.\n" + advice);
}

STAGE_CHALLENGE(6, LetsADeadlineReachATaskThatNeverWaits) {
  Scene scene{Narration::none};
  Queue queue{8};
  expect_a_deadline_to_reach(scene, "push and pop",
                             [&](const Context& own) { return pushes_and_pops(own, queue); });
  Connection ann{scene};
  expect_a_deadline_to_reach(scene, "write_all",
                             [&](const Context& own) { return ann.socket.write_all(own, "x"); });
}

}  // namespace unblock_checks
