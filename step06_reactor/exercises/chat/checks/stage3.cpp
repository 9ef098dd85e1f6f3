// The checks of stage 3: clients that misbehave.
#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <vector>

#include "checks/room.hpp"
#include "checks/system_calls.hpp"
#include "task.hpp"

using namespace std::chrono_literals;

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is the sanitizer's.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();

// The listener stops reading, and the speaker sends lines until the server closes a socket.
// Returns how many bytes that took.
static std::size_t flood(Room& room, Visitor& speaker, Visitor& listener) {
  check::tell(listener.name + " stops reading, and " + speaker.name + " sends line after line");
  listener.reads = false;
  const int before = room.count_sockets();
  const std::string line = long_lines(1);
  std::size_t sent = 0;
  for (; sent < 600'000 && room.count_sockets() == before; sent += line.size()) {
    room.say(speaker, line);
    room.let_pass(0s);
  }
  room.expect_dropped(listener, "600 kB have been said, and not read");
  return sent;
}

STAGE_CHECK(3, DropsAClientThatNeverReadsAndDoesNotGrow) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  Visitor& cat = room.join("Cat");
  check::tell("Bob stops reading, and Ann sends 1.6 MB, which Cat reads as it comes");
  bob.reads = false;
  const std::string lines = long_lines(10);
  const std::size_t before = __sanitizer_get_current_allocated_bytes();
  for (int batch = 1; batch <= 40; ++batch) {
    room.say(ann, lines);
    room.expect_to_hear(cat, lines);
    if (batch == 15) room.expect_dropped(bob, "600 kB were waiting for him");
    bob.heard = std::string{};
  }
  expect(__sanitizer_get_current_allocated_bytes() < before + 1'000'000,
         "The server has grown by a megabyte. Erase the bytes that it has finished with.");
}

STAGE_CHECK(3, DropsASlowClientNeitherSoonerNorLaterThanMax_unsent) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  const std::size_t sent = flood(room, ann, bob);
  // What he reads in the end is what the kernel had taken. The rest was in the server's buffer.
  const std::size_t waiting = sent - bob.heard.size();
  expect(bob.was_reset || (waiting > max_unsent && waiting < max_unsent + 8 * max_line),
         "Bob was dropped with " + std::to_string(waiting) + " bytes waiting, and max_unsent is " +
             std::to_string(max_unsent) + ".");
  room.expect_sockets(1);
}

STAGE_CHECK(3, DropsSeveralSlowClientsAtOnce) {
  Room room;
  room.join("Ann").reads = false;
  Visitor& bob = room.join("Bob");
  room.join("Cat").reads = false;
  room.join("Dan").reads = false;
  Visitor& eve = room.join("Eve");
  room.join("Fay").reads = false;
  check::tell("Bob sends 600 kB, which only Eve reads");
  const std::string lines = long_lines(10);
  for (int batch = 1; batch <= 15; ++batch) {
    room.say(bob, lines);
    room.expect_to_hear(eve, lines);
  }
  room.expect_sockets(2);
}

STAGE_CHECK(3, RelaysLinesOfJustMax_line) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  const std::string line = std::string(max_line - 1, 'x') + '\n';
  check::tell("Ann sends two lines of just max_line bytes");
  room.say(ann, line + line);
  room.expect_to_hear(bob, line + line);
  check::tell("Ann sends all of a third but its newline, and later that, with a fourth");
  room.say(ann, line.substr(0, max_line - 1));
  room.let_pass(0s);
  room.say(ann, '\n' + line);
  room.expect_to_hear(bob, line + line);
}

STAGE_CHECK(3, DropsAClientWhoseLineIsTooLong) {
  Room room;
  Visitor& bob = room.join("Bob");
  for (const std::string ending : {"", "\n", "\nand mo"}) {
    for (const std::size_t early : {0, 1, 4000}) {
      Visitor& ann = room.join("Ann");
      check::tell("Ann sends \"hi\\n\", and then max_line + 1 bytes, " +
                  std::string{early == 0 ? "at once" : "in two pieces"} +
                  (ending.empty() ? "" : ", with a newline after them"));
      room.say(ann, "hi\n" + std::string(early, 'x'));
      room.expect_to_hear(bob, "hi\n");
      room.say(ann, std::string(max_line + 1 - early, 'x') + ending);
      room.expect_dropped(ann, "she has sent more than max_line bytes with no newline");
      room.leave(ann);
      Visitor& cat = room.join("Cat");
      room.say(cat, "hello\n");
      room.let_pass(0s);
      room.expect_to_hear(bob, "hello\n");
      room.leave(cat);
    }
  }
}

STAGE_CHECK(3, DropsAClientThatHasBeenSilent) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  Visitor& cat = room.join("Cat");
  room.join("Dan");
  room.let_pass(max_silence - 2s);
  room.say(ann, "still here\n");
  room.say(cat, "half a li");
  room.expect_to_hear(bob, "still here\n");
  room.let_pass(4s);
  room.expect_dropped(bob, "he has sent nothing for ten minutes");
  room.expect_sockets(2);
  room.let_pass(max_silence);
  room.expect_dropped(ann, "she has sent nothing for ten minutes");
  room.expect_dropped(cat, "she has sent nothing for ten minutes");
}

STAGE_CHECK(3, TimesASilenceToWithinASecond) {
  Room room;
  std::vector<Clock::time_point> deadlines;
  check::tell("Three clients join, 0.7 s apart, and say nothing.");
  for (const char* name : {"Ann", "Bob", "Cat"}) {
    room.join(name);
    deadlines.push_back(Clock::now() + max_silence);
    room.let_pass(700ms);
  }
  room.let_pass(max_silence - 4s);
  for (int tenths = 0; tenths < 50; ++tenths) {
    room.let_pass(100ms);
    const auto due_after = [&](Clock::duration time) {
      return std::ranges::count_if(deadlines, [&](auto at) { return at > Clock::now() + time; });
    };
    const int left = room.count_sockets();
    expect(left >= due_after(1150ms), "One was dropped more than a second before max_silence.");
    expect(left <= due_after(-1150ms), "One is still there more than a second after max_silence.");
  }
}

STAGE_CHECK(3, LeavesNoTimerBehindToDropTheNextClient) {
  Room room;
  const std::vector<std::function<void(Visitor&)>> ways_to_go{
      [](Visitor&) {}, [&](Visitor& ann) { room.leave(ann, true); },
      [&](Visitor& ann) {
        check::tell("Ann sends too long a line");
        room.say(ann, std::string(max_line + 1, 'x'));
        room.expect_dropped(ann, "she has sent more than max_line bytes with no newline");
      },
      [&](Visitor& ann) {
        Visitor& cat = room.join("Cat");
        flood(room, cat, ann);
        room.leave(cat);
      },
      [&](Visitor& ann) {
        room.let_pass(max_silence + 2s);
        room.expect_dropped(ann, "she has sent nothing for ten minutes");
      }};
  for (const auto& go : ways_to_go) {
    Visitor& ann = room.join("Ann");
    room.say(ann, "I was jus");
    room.let_pass(0s);
    go(ann);
    if (ann.socket.is_open()) room.leave(ann);
    room.expect_sockets(0);
    room.let_pass(max_silence / 2);
    Visitor& bob = room.join("Bob");
    check::tell("(His socket has the number that Ann's had.)");
    room.let_pass(max_silence / 2 + 2s);
    room.expect_sockets(1);
    Visitor& dan = room.join("Dan");
    room.say(bob, "hello\n");
    room.expect_to_hear(dan, "hello\n");
    room.leave(bob);
    room.leave(dan);
    room.expect_sockets(0);
  }
}

STAGE_CHECK(3, KeepsNothingOfClientsThatHaveGone) {
  Room room;
  const std::size_t before = __sanitizer_get_current_allocated_bytes();
  for (int i = 0; i < 100; ++i) {
    Visitor& ann = room.join("Ann");
    room.say(ann, std::string(4000, 'x'));
    room.let_pass(0s);
    room.leave(ann);
    room.let_pass(0s);
  }
  room.let_pass(2s);
  expect(__sanitizer_get_current_allocated_bytes() < before + 300'000,
         "A hundred clients have each left half a line, and the server still has their bytes.");
}

STAGE_CHECK(3, PausesWhenItHasNoDescriptorLeft) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  for (const bool closes : {false, true}) {
    Visitor& cat = room.connect("Cat");
    check::tell(std::string{"the process has no descriptor left, so accept() fails with EMFILE"} +
                (closes ? ", and closes Cat's connection, as on macOS" : ""));
    make_accept_fail({EMFILE, closes});
    for (int i = 0; i < 6; ++i) room.let_pass(1s);
    room.say(ann, "still here\n");
    room.expect_to_hear(bob, "still here\n");
    check::tell("there are descriptors again");
    make_accept_fail({});
    room.let_pass(1050ms);
    if (!closes) room.expect_to_hear(cat, greeting);
    room.join("Dan");
  }
}

// The page offers this as a challenge, so it is listed only when it is asked for.
static void let_a_crowd_speak() {
  Room room{200'000};
  check::allow(60s);
  std::vector<Visitor*> crowd;
  crowd.reserve(100);
  for (int i = 1; i <= 100; ++i) crowd.push_back(&room.join("Client " + std::to_string(i)));
  Visitor& ann = room.join("Ann");
  check::tell("All but Ann say 4,000 bytes at once, and all read promptly");
  const std::string line = long_lines(1);
  std::string lines;
  for (Visitor* visitor : crowd) {
    room.say(*visitor, line);
    lines += line;
  }
  room.let_pass(0s);
  expect(room.count_sockets() == 101,
         std::to_string(101 - room.count_sockets()) +
             " were dropped, though their sockets had room. Try to send before you judge.");
  room.expect_to_hear(ann, lines);
}

static const bool has_a_crowd = std::getenv("CROWD") != nullptr &&
                                check::list(3, "KeepsACrowdThatAllSpeakAtOnce", let_a_crowd_speak);
