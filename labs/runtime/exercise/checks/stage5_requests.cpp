// Stage 5, part one: stop requests, and the waits that hear them.
#include <array>

#include "connection.hpp"

namespace unblock_checks {
namespace {

void request(StopSwitch& stop, const std::string& name = "stop") {
  note(name + ".request_stop()");
  stop.request_stop();
}

// One task in each kind of wait, none of which is about to end.
struct EveryWait {
  EveryWait(Scene& scene, const Context& context)
      : ann{scene}, listener{scene.reactor, scene.kernel.listener()} {
    ann.peer.room = 2;
    ann.peer.stall();
    runs[0].emplace("A", "condition.wait()", condition.wait(context));
    runs[1].emplace("B", "sleep_for(1 hour)", sleep_for(context, 1h));
    runs[2].emplace("C", "socket.read()", ann.socket.read(context));
    runs[3].emplace("D", "socket.write_all()", ann.socket.write_all(context, "a long line"));
    runs[4].emplace("E", "listener.accept()", listener.accept(context));
  }

  Condition condition;
  Connection ann;
  AsyncSocket listener;
  std::array<std::optional<Run>, 5> runs;
};

}  // namespace

STAGE_CHECK(5, SaysWhenAStopHasBeenRequested) {
  Scene scene;
  const std::string thrown = outcome_of([]() -> std::optional<Item> {
    try {
      std::rethrow_exception(stopped());
    } catch (const std::exception&) {
      return std::nullopt;
    }
  });
  expect(thrown == throws_stopped,
         "Stopped is a std::exception, so a handler that is meant for errors would swallow it.");
  expect(!scene.context().stop_requested(), "Context{reactor} is born stopped.");
  StopSwitch stop{scene.context()};
  const Context context = stop.context();
  const auto look = [&] {
    context.throw_if_stopped();
    return std::nullopt;
  };
  expect(!context.stop_requested(), "A new switch's context is born stopped.");
  expect_outcome("throw_if_stopped()", outcome_of(look), returns, "");
  for (int i = 0; i < 2; ++i) {
    request(stop);
    expect(context.stop_requested(),
           "stop_requested() is false, in a context that was made before the request.\n"
           "Contexts are copied, so they must point to one flag, and not each have their own.");
    expect_outcome("throw_if_stopped()", outcome_of(look), throws_stopped, "");
    expect(context.stop_requested(), "The request has been used up. It must stay.");
  }
}

STAGE_CHECK(5, PassesARequestDownAndNeverUp) {
  Scene scene;
  note("top has two switches below it, left and right. right has one, bottom");
  StopSwitch top{scene.context()};
  StopSwitch left{top.context()};
  const StopSwitch right{top.context()};
  const StopSwitch bottom{right.context()};
  request(left, "left");
  expect(!top.context().stop_requested() && !right.context().stop_requested(),
         "That has stopped top or right. Each switch needs a flag of its own.");
  request(top, "top");
  expect(right.context().stop_requested() && bottom.context().stop_requested(),
         "That should have reached right, and bottom below it.");
  note("a new switch is made below top");
  const StopSwitch late{top.context()};
  expect(late.context().stop_requested(), "It should be born stopped, since its parent is.");
}

STAGE_CHECK(5, WakesEveryKindOfWait) {
  Scene scene;
  StopSwitch stop{scene.context()};
  const StopSwitch below{stop.context()};
  const EveryWait every{scene, below.context()};
  const Run shielded{"F", "sleep_for(Context{reactor}, 40 ms)", sleep_for(scene.context(), 40ms)};
  scene.settle();
  request(stop);
  request(stop);
  for (const auto& run : every.runs) {
    run->expect(still_waits,
                "It ran inside request_stop(), and might have destroyed the switch or changed its\n"
                "list. Have the loop resume it.");
  }
  scene.settle();
  for (const auto& run : every.runs) {
    run->expect(throws_stopped, "A request wakes each wait that was given its context.");
  }
  shielded.expect(still_waits, "Nobody can stop that context.");
  scene.pass(30ms);
  scene.expect_no_timer("A sleep that is stopped must cancel its timer.");
}

STAGE_CHECK(5, RefusesAWaitThatBeginsAfterTheRequest) {
  Scene scene;
  StopSwitch stop{scene.context()};
  request(stop);
  const std::string advice =
      "The request came before the wait. Look at the token as the wait begins, even if the\n"
      "call could succeed at once: or a task that is never kept waiting could never be stopped.";
  Connection bob{scene, "Bob"};
  bob.peer.send("hello");
  scene.kernel.connect("Cat");
  const EveryWait every{scene, stop.context()};
  const Run read{"F", "socket.read()", bob.socket.read(stop.context())};
  const Run write{"G", "socket.write_all()", bob.socket.write_all(stop.context(), "hi")};
  const Run sleep{"H", "sleep_for(0 ms)", sleep_for(stop.context(), 0ms)};
  scene.settle();
  for (const auto& run : every.runs) run->expect(throws_stopped, advice);
  for (const Run* run : {&read, &write, &sleep}) run->expect(throws_stopped, advice);
  expect(bob.peer.received().empty(), "write_all threw Stopped, but only after it had sent.");
}

STAGE_CHECK(5, NeverSpendsANotificationOnAWaiterThatThrows) {
  for (const bool is_stopped_first : {true, false}) {
    Scene scene;
    Condition condition;
    StopSwitch stop{scene.context()};
    const Run a{"A", "condition.wait(stop.context())", condition.wait(stop.context())};
    const Run b{"B", "condition.wait()", condition.wait(scene.context())};
    if (is_stopped_first) request(stop);
    note("notify_one()");
    condition.notify_one();
    if (!is_stopped_first) request(stop);
    scene.settle();
    expect(a.has_ended(), "A was both notified and stopped, and still waits.");
    b.expect(a.outcome() == returns ? still_waits : returns,
             "There was one notification, so just one of them should return. Once A has been\n"
             "notified, let that count, and leave the request for its next wait.");
  }
}

STAGE_CHECK(5, WakesATaskOnceForANotificationAndARequest) {
  for (const bool is_stopped_first : {true, false}) {
    Scene scene;
    Condition condition;
    StopSwitch stop{scene.context()};
    Run a{"A", "condition.wait(stop.context())", condition.wait(stop.context())};
    if (is_stopped_first) request(stop);
    note("notify_all()");
    condition.notify_all();
    request(stop);
    a.destroy();
    scene.expect_no_timer("A was woken twice, and has taken back only one of those. Wake it once.");
    scene.settle();
  }
}

STAGE_CHECK(5, LeavesNothingInATokenThatLivesLong) {
  Scene scene;
  StopSwitch stop{scene.context()};
  note("again and again, a switch is made below a lasting one, and a wait begins and is dropped");
  Condition condition;
  expect_no_growth(
      [&] {
        const StopSwitch below{stop.context()};
        Task<> wait = condition.wait(stop.context());
        wait.start();
      },
      "switches and waits", "Each must take its callback out of the token as it goes.");
  request(stop);
  scene.settle();
}

STAGE_CHECK(5, LosesNoByteWhenStoppedAtEveryPoint) {
  at_every_point([](Scene& scene) {
    Connection ann{scene};
    StopSwitch stop{scene.context()};
    std::string read;
    ann.peer.most_per_read = 2;
    ann.peer.send("abcde");
    const Run a{"A", "read() after read()", read_into(stop.context(), ann.socket, read)};
    scene.interrupt("stop.request_stop()", [&] { stop.request_stop(); });
    scene.pass(30ms);
    a.expect(stop.context().stop_requested() ? throws_stopped : still_waits,
             "If a read wins the race with a request, the next must throw.");
    expect(read.size() == ann.peer.bytes_read_by_answer(),
           "read() took bytes from the socket and then threw, so they are lost.");
  });
}

STAGE_CHECK(5, StopsAServerAtEveryPoint) {
  at_every_point([](Scene& scene) {
    StopSwitch stop{scene.context()};
    const Run server{"the server", "an echo for one client",
                     echo_for_one(scene, stop.context(), scene.kernel.listener())};
    send_a_slow_client(scene.kernel);

    scene.interrupt("stop.request_stop()", [&] {
      stop.request_stop();
      scene.reactor.after(9ms, [&] {
        if (server.outcome() != returns)
          server.expect(throws_stopped, "Does each wait get the context?");
      });
    });
    scene.pass(2s);
  });
}

STAGE_CHECK(5, LeavesNothingWhenStoppedAndDestroyedAtEveryPoint) {
  at_every_point([](Scene& scene) {
    StopSwitch stop{scene.context()};
    Run server{"the server", "an echo for one client",
               echo_for_one(scene, stop.context(), scene.kernel.listener())};
    send_a_slow_client(scene.kernel);
    scene.interrupt("stop.request_stop(), and the server is to be destroyed", [&] {
      stop.request_stop();
      server.destroy();
    });
    scene.pass(2s);
  });
}

}  // namespace unblock_checks
