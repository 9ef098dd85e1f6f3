// The checks of both chat servers: first one rule at a time, and then all at once.
#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "app/values.hpp"
#include "chat/crowd.hpp"
#include "chat/simulate.hpp"
#include "exercise/check.hpp"
#include "kernel/words.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is the sanitizer's.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();

using namespace std::chrono_literals;

namespace unblock_checks {
namespace {

enum : std::size_t { ann, bob, cat, dan, eve, fay };

const std::size_t max_line = chat_server.crowd_limits.max_line;
const std::size_t max_unsent = chat_server.crowd_limits.max_unsent;

Event then(Verb verb, std::size_t client, std::size_t size = 0) {
  return {When::settled, verb, client, size};
}

Event at_once(Verb verb, std::size_t client, std::size_t size = 0) {
  return {When::at_once, verb, client, size};
}

// That many join first. Bob's socket has little room.
void simulate_with(std::size_t clients, Plan plan) {
  for (std::size_t client = clients; client-- > 0;) {
    plan.insert(plan.begin(), at_once(Verb::connect, client, client == bob ? 1 : 0));
  }
  simulate(plan);
}

// Enough is said to put any client that does not read over twice max_unsent.
void add_a_flood(Plan& plan, std::size_t speaker) {
  plan.resize(plan.size() + 7, then(Verb::say, speaker, max_unsent * 3 / 8));
}

// For a check that works the peers itself.
void run_for(Clock::duration time, Kernel& kernel,
             const Limits& limits = chat_server.usual_limits) {
  check::allow_cpu(4s);
  kernel.set(stop_descriptor, POLLIN, time);
  kernel.after(time + 1h, [] { check::fail("It was asked to stop long ago, and still runs."); });
  run_chat_server(kernel, limits, [&](const std::optional<std::string>& error) {
    if (error) check::fail("serve_chat has thrown \"" + *error + "\".");
    expect(kernel.age() >= time, "serve_chat has ended, and was not asked to.");
  });
}

// Each second, Ann says 4 kB to Bob, and a visitor comes, says 4 kB of a line, and goes.
void relay_for(int rounds, Kernel& kernel) {
  Peer& speaker = kernel.connect("Ann");
  Peer& listener = kernel.connect("Bob");
  const std::string lines = std::string{"\n \r\n\0\xff", 6} + std::string(4000, 'a') + '\n';
  for (int round = 1; round <= rounds; ++round) {
    kernel.after(round * 1s, [&, round] {
      const std::string_view due = round == 1 ? chat_server.greeting : lines;
      expect(listener.received() == due, "Bob has been sent " + excerpt(listener.received()) +
                                             ",\nand not " + excerpt(due) + '.');
      listener.received().clear();
      speaker.send(lines);
      Peer& visitor = kernel.connect("a visitor");
      visitor.room = chat_server.greeting.size();
      visitor.stall();
      visitor.send(std::string(4000, 'v'));
      kernel.after(200ms, [&visitor] { visitor.close(); });
    });
  }
  run_for((rounds + 1) * 1s, kernel);
}

}  // namespace

// Each exercise calls this, and so the linker brings in the checks below, after its own.
void simulate(const Plan& plan, Narration narration) {
  Kernel kernel{narration};
  Crowd crowd{kernel, plan};
  run_chat_server(kernel, chat_server.crowd_limits,
                  [&](const auto& error) { crowd.note_end_of_server(error); });
}

STAGE_CHECK(chat_server.accepting, GreetsEveryClient) {
  simulate_with(3, {});
}

STAGE_CHECK(chat_server.accepting, CarriesOnWhenAcceptFails) {
  simulate_with(1, {at_once(Verb::reset, ann, 1), then(Verb::false_alarm_at_listener, 0),
                    then(Verb::connect, bob)});
}

STAGE_CHECK(chat_server.accepting, KeepsAClientThatSendsAGreatDeal) {
  simulate_with(1, {then(Verb::say, ann, 50 * max_line)});
}

STAGE_CHECK(chat_server.accepting, ClosesTheSocketOfAClientThatHasGone) {
  simulate_with(1, {then(Verb::say, ann, 12), then(Verb::close, ann), then(Verb::connect, bob),
                    then(Verb::reset, bob), then(Verb::connect, cat), at_once(Verb::reset, cat),
                    then(Verb::connect, dan)});
}

STAGE_CHECK(chat_server.relaying, RelaysWholeLinesToTheOthers) {
  simulate_with(3, {then(Verb::say, ann, 12), then(Verb::say_half, bob, 16),
                    then(Verb::say, ann, max_line + 8), then(Verb::say, bob, 12)});
}

STAGE_CHECK(chat_server.relaying, CarriesOnWhenClientsGo) {
  simulate_with(4,
                {then(Verb::say, ann, 12), at_once(Verb::reset, bob), then(Verb::say_half, cat, 16),
                 at_once(Verb::close, cat), then(Verb::connect, eve), then(Verb::say, eve, 12)});
}

STAGE_CHECK(chat_server.relaying, RelaysAnyBytes) {
  Kernel kernel{Narration::calls};
  relay_for(3, kernel);
}

STAGE_CHECK(chat_server.relaying, RelaysAllThatAClientSaidBeforeItLeft) {
  simulate_with(3, {then(Verb::say, ann, 3 * max_line), at_once(Verb::close, ann)});
}

STAGE_CHECK(chat_server.relaying, DropsClientsWhoseSocketsFailInTheMiddleOfARelay) {
  simulate_with(
      6, {then(Verb::say, bob, max_line + 8), at_once(Verb::reset, ann), at_once(Verb::reset, cat),
          at_once(Verb::reset, dan), at_once(Verb::reset, fay)});
}

STAGE_CHECK(chat_server.relaying, KeepsLinesForASlowClientAndHoldsNobodyUp) {
  const Event says = then(Verb::say, ann, max_line);
  simulate_with(3, {then(Verb::stall, bob), says, says, says, then(Verb::say, bob, 12),
                    then(Verb::resume, bob), then(Verb::stall, bob), says, says});
}

STAGE_CHECK(chat_server.relaying, ForgetsASlowClientThatLeaves) {
  simulate_with(3, {then(Verb::stall, bob), then(Verb::say, ann, 3 * max_line),
                    then(Verb::say_half, bob, 16), then(Verb::reset, bob), then(Verb::connect, dan),
                    then(Verb::say, dan, 12), then(Verb::say, ann, 12)});
}

STAGE_CHECK(chat_server.relaying, SleepsWhenThereIsNothingToDo) {
  Kernel kernel;
  kernel.connect("Ann");
  kernel.after(50s, [&] {
    expect(kernel.polls() < 50 * chat_server.wakeups_a_second,
           "In 50 s with one silent client, the loop has woken " + std::to_string(kernel.polls()) +
               " times.\nWait to be told, and do not look again and again.");
  });
  run_for(51s, kernel);
}

STAGE_CHECK(chat_server.limiting, DropsAClientThatNeverReads) {
  Plan plan{then(Verb::stall, bob)};
  add_a_flood(plan, ann);
  simulate_with(3, plan);
}

STAGE_CHECK(chat_server.limiting, DropsSeveralSlowClientsAtOnce) {
  Plan plan{then(Verb::connect, ann, 1), then(Verb::connect, bob)};
  for (const std::size_t client : {cat, dan, eve, fay}) {
    plan.push_back(then(Verb::connect, client, client == eve ? 0 : 1));
  }
  for (const std::size_t client : {ann, cat, dan, fay}) plan.push_back(then(Verb::stall, client));
  add_a_flood(plan, bob);
  simulate(plan);
}

STAGE_CHECK(chat_server.limiting, RelaysLinesOfJustMax_line) {
  simulate_with(3, {then(Verb::say, ann, 2 * max_line),
                    then(Verb::shorten_reads, ann, max_line - 1), then(Verb::say, ann, max_line)});
}

STAGE_CHECK(chat_server.limiting, DropsAClientWhoseLineIsTooLong) {
  simulate_with(5, {then(Verb::say_too_much, ann, 0), then(Verb::say_too_much, bob, 1),
                    then(Verb::say, cat, 12), at_once(Verb::say_too_much, cat, 1),
                    then(Verb::shorten_reads, dan, max_line - 2), then(Verb::say_too_much, dan, 1),
                    then(Verb::connect, fay), then(Verb::say, fay, 12)});
}

STAGE_CHECK(chat_server.limiting, DropsAClientThatHasBeenSilent) {
  const Event says_later{When::much_later, Verb::say, ann, 12};
  simulate_with(3, {says_later, at_once(Verb::say_half, cat, 16), says_later, says_later});
}

STAGE_CHECK(chat_server.limiting, TimesASilenceToWithinASecond) {
  Kernel kernel{Narration::calls};
  const Clock::duration limit = chat_server.usual_limits.max_silence;
  Clock::duration arrival = 2500ms;
  for (const std::string name : {"Ann", "Bob", "Cat"}) {
    kernel.after(std::exchange(arrival, arrival + 700ms), [&, name] {
      const Peer& peer = kernel.connect(name);
      kernel.after(limit - silence_leeway, [&] {
        expect(!peer.is_closed_by_answer(),
               peer.name() + " has been dropped more than a second before max_silence.");
      });
      kernel.after(limit + silence_leeway, [&] {
        expect(peer.is_closed_by_answer(),
               "More than a second after max_silence, " + peer.name() + " is still there.");
      });
    });
  }
  run_for(limit + 10s, kernel);
}

// Four go in four ways, and those who get their numbers must outlast their predecessors' deadlines.
STAGE_CHECK(chat_server.limiting, LeavesNoTimerBehindToDropTheNextClient) {
  Plan plan{then(Verb::close, ann), at_once(Verb::stall, bob), at_once(Verb::reset, cat),
            at_once(Verb::say_too_much, dan)};
  add_a_flood(plan, eve);
  for (std::size_t client = fay; client < fay + 4; ++client) {
    plan.push_back({client == fay ? When::much_later : When::at_once, Verb::connect, client});
  }
  plan.push_back({When::much_later, Verb::say, fay, 12});
  simulate_with(5, plan);
}

STAGE_CHECK(chat_server.limiting, KeepsNoBytesThatItHasFinishedWith) {
  Kernel kernel{Narration::none};
  check::tell("Ann says 1.2 MB to Bob, while 300 visitors each say 4 kB of a line, and go.");
  std::size_t before = 0;
  kernel.after(10s, [&] { before = __sanitizer_get_current_allocated_bytes(); });
  kernel.after(310s, [&] {
    expect(__sanitizer_get_current_allocated_bytes() < before + 1'000'000,
           "The server has grown by a megabyte. Keep no bytes that it has finished with, and\n"
           "nothing of a client that has gone.");
  });
  relay_for(310, kernel);
}

STAGE_CHECK(chat_server.limiting, PausesWhenItHasNoDescriptorLeft) {
  Kernel kernel{Narration::calls};
  Peer& speaker = kernel.connect("Ann");
  const Peer& listener = kernel.connect("Bob");
  const Peer* latecomer = nullptr;
  kernel.after(1s, [&] {
    kernel.fail_accepts(EMFILE);
    latecomer = &kernel.connect("Cat");
    kernel.connect("Dan").reset();
  });
  kernel.after(6s, [&] { speaker.send("still here\n"); });
  kernel.after(7100ms, [&] {
    expect(listener.received().ends_with("still here\n"), "Bob has not been sent Ann's line.");
    kernel.fail_accepts(0);
  });
  kernel.after(8150ms, [&] {
    expect(latecomer->received() == chat_server.greeting,
           "A second later, Cat has not been greeted. Try accept again within a second.");
  });
  run_for(9s, kernel);
}

STAGE_CHECK(chat_server.limiting, SurvivesRandomCrowds) {
  const char* const asked = std::getenv("SEEDS");
  const std::string seeds = asked != nullptr && *asked != '\0' ? asked : chat_server.seeds;
  const std::size_t dash = seeds.find('-');
  constexpr std::size_t most = 1'000'000'000;
  try {
    const std::size_t first = app::parse_count(seeds.substr(0, dash), 0, most);
    simulate_seeds(first, app::parse_count(seeds.substr(dash + 1), first, most));
  } catch (const std::invalid_argument&) {
    check::fail("SEEDS must be a number, such as 417, or a range, such as 1-100000.");
  }
}

STAGE_CHALLENGE(chat_server.limiting, RelaysAllOfAPasteThoughASendToItsSpeakerFails) {
  Kernel kernel{Narration::none};
  check::tell("Ann pastes 1,500 lines, and closes. Bob goes on speaking, and Cat listens.");
  Peer& paster = kernel.connect("Ann");
  Peer& talker = kernel.connect("Bob");
  const Peer& listener = kernel.connect("Cat");
  paster.most_per_read = 100;
  kernel.after(1s, [&] {
    for (int i = 0; i < 1500; ++i) paster.send("Ann says this, and much more\n");
    paster.close();
  });
  for (int i = 0; i < 20; ++i) kernel.after(1s + i * 10us, [&] { talker.send("yes?\n"); });
  kernel.after(30s, [&] {
    const auto count = std::ranges::count(listener.received(), 'A');
    expect(count == 1500, "Cat has been sent only " + std::to_string(count) +
                              " of them. A send to Ann has failed, but what she said can\nstill be "
                              "read. Stop writing to her, and drop her when reading ends.");
  });
  run_for(31s, kernel);
}

// If it is cheap, it goes on for long enough that a burst meets a writer in every state, such as
// giving way to others after its hundredth write.
STAGE_CHALLENGE(chat_server.limiting, KeepsACrowdThatAllSpeakAtOnce) {
  Kernel kernel{Narration::none};
  const std::size_t speakers = max_unsent / max_line + 2;
  std::vector<Peer*> crowd(speakers + 1);  // The last only listens.
  const int turns = max_unsent < 1000 ? 600 : 1;
  check::tell(std::to_string(speakers) + " clients all say a long line in one turn" +
              (turns > 1 ? ", again and again" : "") + ". Their sockets always have room.");
  for (Peer*& peer : crowd) {
    peer = &kernel.connect("a client");
    peer->room = SIZE_MAX;
  }
  std::size_t said = 0;
  int turn = 0;
  const Callback speak = [&] {
    for (Peer* const peer : std::span{crowd}.first(speakers)) {
      peer->send(std::string(max_line - 1, 'a') + '\n');
      said += max_line;
    }
    if (++turn < turns) kernel.after(1us, speak);
  };
  kernel.after(1s, speak);
  kernel.after(30s, [&] {
    for (const Peer* const peer : crowd) {
      expect(peer->received().size() ==
                 chat_server.greeting.size() + said - peer->bytes_read_by_answer(),
             "A prompt reader has not been sent every line. Try to send before you judge.");
    }
  });
  run_for(31s, kernel, chat_server.crowd_limits);
}

}  // namespace unblock_checks
