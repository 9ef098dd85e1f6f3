// The checks of stage 2: relay the lines.
#include <vector>

#include "checks/room.hpp"
#include "task.hpp"

using namespace std::chrono_literals;

STAGE_CHECK(2, RelaysALineToAllTheOthers) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  Visitor& cat = room.join("Cat");
  room.say(ann, "hello\n");
  room.expect_to_hear(bob, "hello\n");
  room.expect_to_hear(cat, "hello\n");
  const std::string_view lines{" one \r\n\nt\0o\n\xc3\xa9\n", 15};
  room.say(bob, lines);
  room.expect_to_hear(ann, lines);
  room.expect_to_hear(cat, lines);
}

STAGE_CHECK(2, RelaysOnlyWholeLines) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  Visitor& cat = room.join("Cat");
  room.say(ann, "first\ngood ");
  room.expect_to_hear(cat, "first\n");
  room.say(bob, "hello\n");
  room.expect_to_hear(cat, "hello\n");
  room.say(ann, "morning\n");
  room.expect_to_hear(cat, "good morning\n");
  for (const char* piece : {"b", "y\r", "e"}) {
    room.say(ann, piece);
    room.let_pass(0s);
    room.say(bob, "yes?\n");
    room.expect_to_hear(cat, "yes?\n");
  }
  room.say(ann, "\n");
  room.expect_to_hear(cat, "by\re\n");
}

STAGE_CHECK(2, CarriesOnWhenClientsComeAndGo) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  Visitor& cat = room.join("Cat");
  Visitor& dan = room.join("Dan");
  room.say(ann, "bye\nand ano");
  room.leave(bob, true);
  room.leave(ann);
  room.expect_to_hear(cat, "bye\n");
  room.expect_to_hear(dan, "bye\n");
  room.expect_sockets(2);
  room.say(room.join("Eve"), "hello\n");
  room.expect_to_hear(cat, "hello\n");
}

STAGE_CHECK(2, RelaysAllThatAClientSaidBeforeItLeft) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  check::tell("Ann sends 2,000 short lines at once");
  std::string lines;
  for (int i = 0; i < 2000; ++i) lines += std::to_string(i) + '\n';
  room.say(ann, lines);
  room.leave(ann);
  room.expect_to_hear(bob, lines);
}

STAGE_CHECK(2, DropsClientsWhoseSocketsFailInTheMiddleOfARelay) {
  Room room;
  std::vector<Visitor*> all;
  for (const char* name : {"Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"}) {
    all.push_back(&room.join(name));
  }
  room.say(*all[1], "one\ntwo\n");
  room.say(*all[5], "and ");
  for (const int i : {0, 2, 3, 6}) room.leave(*all[i], true);
  for (const int i : {4, 5}) room.expect_to_hear(*all[i], "one\ntwo\n");
  room.expect_sockets(3);
}

STAGE_CHECK(2, KeepsWhatASlowClientHasNoRoomFor) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  Visitor& cat = room.join("Cat");
  check::tell("Bob stops reading, and Ann sends 200 kB");
  bob.reads = false;
  const std::string lines = long_lines(50);
  room.say(ann, lines);
  room.expect_to_hear(cat, lines);
  room.say(bob, "wait for me\n");
  room.expect_to_hear(cat, "wait for me\n");
  check::tell("Bob reads again");
  bob.reads = true;
  room.expect_to_hear(bob, lines);
  room.let_pass(0s);
  check::tell("Bob and Cat both stop reading, and Ann sends 200 kB more");
  bob.reads = cat.reads = false;
  room.say(ann, lines);
  room.let_pass(0s);
  for (Visitor* visitor : {&cat, &bob}) {
    check::tell(visitor->name + " reads again");
    visitor->reads = true;
    room.expect_to_hear(*visitor, lines);
  }
  room.let_pass(0s);
}

STAGE_CHECK(2, ForgetsASlowClientThatLeaves) {
  Room room;
  Visitor& ann = room.join("Ann");
  Visitor& bob = room.join("Bob");
  check::tell("Bob stops reading, and Ann sends 200 kB");
  bob.reads = false;
  room.say(ann, long_lines(50));
  room.say(bob, "I was jus");
  room.let_pass(0s);
  room.leave(bob, true);
  room.expect_sockets(1);
  Visitor& cat = room.join("Cat");
  check::tell("(Her socket has the number that Bob's had.)");
  room.say(cat, "hello\n");
  room.expect_to_hear(ann, "hello\n");
  room.say(ann, "welcome\n");
  room.expect_to_hear(cat, "welcome\n");
}
