// Stage 8: first one rule at a time, in plans that are written out, and then all at once.
#include <cstdlib>

#include "app/command_line.hpp"
#include "exercise/check.hpp"
#include "simulate.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is the sanitizer's.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();

using namespace std::chrono_literals;

namespace sim {
namespace {

enum : std::size_t { ann, bob, cat };

Event calmly(Verb verb, std::size_t client, std::size_t size = 0) {
  return {When::at_ease, verb, client, size};
}

Event at_once(Verb verb, std::size_t client, std::size_t size = 0) {
  return {When::at_once, verb, client, size};
}

// Bob's socket has little room.
void simulate_with_three(Plan plan) {
  plan.insert(plan.begin(), {at_once(Verb::connect, ann, 1000), at_once(Verb::connect, bob, 16),
                             at_once(Verb::connect, cat, 1000)});
  simulate(plan);
}

// For a check that works the peers itself, with the usual limits.
void run_until_rung(Network& network) {
  network.after(1h, [] { check::fail("It was asked to stop long ago, and its loop still runs."); });
  run_server(network, {}, [&](const std::optional<std::string>& error) {
    if (error) check::fail("serve_chat has thrown \"" + *error + "\".");
    expect(network.has_rung(), "serve_chat has ended, and was not asked to.");
  });
}

}  // namespace

STAGE_CHECK(8, GreetsAClientAndEndsWhenItIsStopped) {
  simulate({at_once(Verb::connect, ann, 1000)});
}

STAGE_CHECK(8, RelaysWholeLinesToTheOthers) {
  simulate_with_three({calmly(Verb::say, ann, 12), calmly(Verb::say_half, bob, 16),
                       calmly(Verb::say, ann, 40), calmly(Verb::say, bob, 12)});
}

STAGE_CHECK(8, CarriesOnWhenClientsGo) {
  simulate_with_three({calmly(Verb::close, bob), calmly(Verb::say, ann, 12),
                       calmly(Verb::reset, cat), calmly(Verb::say, ann, 12)});
}

STAGE_CHECK(8, KeepsLinesForASlowClientAndHoldsNobodyUp) {
  simulate_with_three({calmly(Verb::stall, bob), calmly(Verb::say, ann, 30),
                       calmly(Verb::say, ann, 30), calmly(Verb::say, ann, 30),
                       calmly(Verb::say, bob, 12)});
}

STAGE_CHECK(8, DropsAClientThatNeverReads) {
  Plan plan{calmly(Verb::stall, bob)};
  plan.resize(8, calmly(Verb::say, ann, 3 * small_limits.max_line));
  simulate_with_three(plan);
}

STAGE_CHECK(8, DropsAClientWhoseLineIsTooLong) {
  simulate_with_three({calmly(Verb::say, ann, small_limits.max_line), calmly(Verb::ramble, ann, 0),
                       calmly(Verb::ramble, bob, 1)});
}

STAGE_CHECK(8, DropsAClientThatHasBeenSilent) {
  simulate_with_three({{When::much_later, Verb::say, ann, 12},
                       {When::much_later, Verb::say, ann, 12},
                       {When::much_later, Verb::say, ann, 12}});
}

STAGE_CHECK(8, TimesASilenceToWithinASecond) {
  Network network{Telling::calls};
  network.after(2500ms, [&] {
    Peer& peer = network.connect("Ann");
    network.after(ChatLimits{}.max_silence - 100ms, [&] {
      expect(!peer.is_closed_by_answer(), "Ann has been dropped before max_silence, of 600 s.");
    });
    network.after(ChatLimits{}.max_silence + 1100ms, [&] {
      expect(peer.is_closed_by_answer(),
             "A second after max_silence, of 600 s, Ann is still there.");
      network.ring();
    });
  });
  run_until_rung(network);
}

STAGE_CHECK(8, SleepsWhenThereIsNothingToDo) {
  Network network;
  network.connect("Ann");
  network.after(50s, [&] {
    expect(network.waits() < 200,
           "In 50 s with one silent client, the loop has woken " + std::to_string(network.waits()) +
               " times.\nA task should wait to be told, and not look again and again.");
    network.ring();
  });
  run_until_rung(network);
}

STAGE_CHECK(8, RelaysAnyBytesAndDoesNotGrow) {
  Network network{Telling::nothing};
  check::tell(
      "Each second, Ann says 4 kB to Bob, and a visitor comes, says 4 kB of a line, and goes.");
  Peer& speaker = network.connect("Ann");
  Peer& listener = network.connect("Bob");
  const std::string lines = std::string{"\n\r\n\0\xff", 5} + std::string(4000, 'a') + '\n';
  std::size_t heap_before = 0;
  for (int round = 1; round <= 110; ++round) {
    network.after(round * 1s, [&, round] {
      expect_same("What Bob has been sent", std::exchange(listener.received(), {}),
                  round == 1 ? std::string{chat_greeting} : lines);
      if (round == 10) heap_before = __sanitizer_get_current_allocated_bytes();
      speaker.send(lines);
      Peer& visitor = network.connect("a visitor");
      visitor.room = chat_greeting.size();
      visitor.stall();
      visitor.send(std::string(4000, 'v'));
      network.after(200ms, [&visitor] { visitor.close(); });
    });
  }
  network.after(111s, [&] {
    expect(__sanitizer_get_current_allocated_bytes() < heap_before + 250'000,
           "The server has grown by over 250 kB. Keep no bytes that it has finished with, and "
           "nothing\nof a client that has gone.");
    network.ring();
  });
  run_until_rung(network);
}

static void let_a_crowd_speak() {
  Network network{Telling::nothing};
  check::tell("Seventy clients each say 4,000 bytes at once, and each reads all that it is sent.");
  std::vector<Peer*> crowd(70);
  for (Peer*& peer : crowd) peer = &network.connect("a client");
  network.after(1s, [&] {
    for (Peer* const peer : crowd) peer->send(std::string(3999, 'a') + '\n');
  });
  network.after(2s, [&] {
    for (Peer* const peer : crowd) {
      expect(peer->received().size() == chat_greeting.size() + (crowd.size() - 1) * 4000,
             "A prompt reader has not been sent every line. Try to send before you judge.");
    }
    network.ring();
  });
  run_until_rung(network);
}

static const bool has_a_crowd = std::getenv("CROWD") != nullptr &&
                                check::list(8, "KeepsACrowdThatAllSpeakAtOnce", let_a_crowd_speak);

STAGE_CHECK(8, SurvivesRandomCrowds) {
  const char* const asked = std::getenv("SEEDS");
  const std::string seeds = asked != nullptr && *asked != '\0' ? asked : "1-1000";
  const std::size_t dash = seeds.find('-');
  constexpr std::size_t most = 1'000'000'000;
  try {
    const std::size_t first = app::parse_count(seeds.substr(0, dash), 0, most);
    simulate_seeds(first, app::parse_count(seeds.substr(dash + 1), first, most));
  } catch (const std::invalid_argument&) {
    check::fail("SEEDS must be a number, such as 417, or a range, such as 1-100000.");
  }
}

}  // namespace sim
