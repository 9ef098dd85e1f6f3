// The checks of stage 1: listen and accept.
#include <cerrno>
#include <system_error>

#include "checks/room.hpp"
#include "checks/system_calls.hpp"
#include "net/listener.hpp"
#include "task.hpp"

using namespace std::chrono_literals;

STAGE_CHECK(1, ListensOnLoopbackAndReturnsItsPort) {
  const Room room;
}

STAGE_CHECK(1, ThrowsIfThePortIsTaken) {
  const net::Listener other{{"127.0.0.1", 0}};
  Reactor reactor;
  try {
    start_chat(reactor, other.port());
  } catch (const std::system_error&) {
    check::pass();
  }
  check::fail("It was given a port that is in use, and returned. Does it bind to htons(port)?");
}

STAGE_CHECK(1, GreetsEveryClient) {
  Room room;
  room.join("Ann");
  for (Visitor* visitor : {&room.connect("Bob"), &room.connect("Cat"), &room.connect("Dan")}) {
    room.expect_to_hear(*visitor, greeting);
  }
  room.expect_sockets(4);
}

STAGE_CHECK(1, CarriesOnWhenAcceptFails) {
  Room room;
  for (const int error : {ECONNABORTED, EWOULDBLOCK}) {
    room.connect("Ann");
    check::tell("Ann gives up between poll and accept, which fails: " +
                std::generic_category().message(error));
    make_accept_fail({error, true});
    room.let_pass(0s);
    make_accept_fail({});
    room.let_pass(2s);
    room.join("Bob");
  }
}

STAGE_CHECK(1, KeepsAClientThatSendsAGreatDeal) {
  Room room;
  Visitor& ann = room.join("Ann");
  check::tell("Ann sends 200 kB");
  room.say(ann, long_lines(50));
  room.let_pass(0s);
  room.expect_sockets(1);
}

STAGE_CHECK(1, ClosesTheSocketOfAClientThatHasGone) {
  Room room;
  for (const bool resets : {false, true}) {
    Visitor& ann = room.join("Ann");
    room.say(ann, "anyone?\n");
    room.let_pass(0s);
    room.expect_sockets(1);
    room.leave(ann, resets);
    room.expect_sockets(0);
  }
  room.leave(room.connect("Bob"), true);
  room.join("Cat");
  room.expect_sockets(1);
}
