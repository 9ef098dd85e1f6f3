// The checks play the other end of the socket, from a second task on the same ring.
#include "exercise/check.hpp"

#include <array>
#include <system_error>
#include <vector>

#include "net/descriptor.hpp"
#include "task.hpp"

namespace {

using Moves = std::vector<std::function<void()>>;

struct Scene {
  Scene() {
    std::array<int, 2> ends{};
    expect(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0, "No socket was to be had.");
    ours = net::Descriptor{ends[0]};
    theirs = net::Descriptor{ends[1]};
  }

  void say(const std::string& text) const {
    check::tell("the other end sends " + std::to_string(text.size()) + " bytes");
    expect(::send(theirs.get(), text.data(), text.size(), MSG_NOSIGNAL) == std::ssize(text),
           "The socket no longer takes bytes. It should have been left as it was.");
  }
  void hang_up() {
    check::tell("the other end closes");
    theirs.close();
  }
  void ask_to_stop() {
    check::tell("a stop is requested");
    stop.request_stop();
  }
  std::string unread() const {
    std::array<char, 100> buffer;
    const ssize_t count = ::recv(ours.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
  }

  // Gives the ring a few turns before each move.
  Task<> make(const Moves& moves, const Task<std::string>& answer) {
    for (const auto& move : moves) {
      for (int turn = 0; turn < 4; ++turn) co_await Operation{ring, io_uring_prep_nop};
      if (answer.is_done()) break;
      move();
    }
  }
  std::string play(const Moves& moves) {
    Task<std::string> answer = collect(ring, ours.get(), stop.get_token());
    Task<> other_end = make(moves, answer);
    answer.start();
    other_end.start();
    ring.run();
    other_end.result();
    expect(answer.is_done(), "The ring has nothing left to do, and collect() has not ended.");
    return answer.result();
  }

  Ring ring;
  net::Descriptor ours;
  net::Descriptor theirs;
  std::stop_source stop;
};

}  // namespace

CHECK(CollectsEveryPiece) {
  Scene scene;
  const std::string heard = scene.play({[&] { scene.say("one "); },
                                        [&] {
                                          scene.say({"t\0o", 3});
                                        },
                                        [&] { scene.hang_up(); }});
  expect_same("The result", heard, {"one t\0o", 7});
}

CHECK(CollectsMoreThanABufferful) {
  Scene scene;
  const std::string text(70'000, 'x');
  const std::string heard = scene.play({[&] { scene.say(text); }, [&] { scene.hang_up(); }});
  expect(heard == text, "It gave " + std::to_string(heard.size()) + " bytes of 70000.");
}

CHECK(AStopEndsTheWaitAndLeavesTheSocketFitForUse) {
  Scene scene;
  expect_same("The result",
              scene.play({[&] { scene.say("so far"); }, [&] { scene.ask_to_stop(); }}), "so far");
  scene.say("later");
  expect_same("What was left in the socket", scene.unread(), "later");
}

CHECK(AStopMayComeBeforeTheStart) {
  Scene scene;
  scene.ask_to_stop();
  expect_same("The result", scene.play({}), "");
}

CHECK(KeepsTheBytesThatBeatTheStop) {
  Scene scene;
  scene.say("just in time");
  Task<std::string> answer = collect(scene.ring, scene.ours.get(), scene.stop.get_token());
  answer.start();
  scene.ask_to_stop();
  check::tell("the kernel is handed the receive, which succeeds, and then the cancellation");
  scene.ring.run();
  expect_same("The result, with what was left in the socket,", answer.result() + scene.unread(),
              "just in time");
}

CHECK(AFailedReceiveIsThrown) {
  Scene scene;
  ::send(scene.ours.get(), "?", 1, 0);  // To close with this unread is to reset the connection.
  try {
    scene.play({[&] { scene.hang_up(); }});
  } catch (const std::system_error& error) {
    return expect(error.code().value() == ECONNRESET,
                  "The error's code should be ECONNRESET. The ring gives it with a minus sign.");
  }
  check::fail("The connection was reset, and collect() returned as if it had been closed.");
}
