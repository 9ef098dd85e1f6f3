// What is recorded, how it is bounded, and how it is drawn and written.
#include <gmock/gmock.h>

#include <algorithm>
#include <queue>
#include <sstream>
#include <thread>

#include "json/json.hpp"
#include "trace/callbacks.hpp"
#include "trace/journal.hpp"
#include "trace/labels.hpp"
#include "trace/recording.hpp"
#include "trace/timeline.hpp"
#include "trace/trace_file.hpp"

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using trace::Phase;

namespace {

using Queue = std::queue<std::function<void()>>;

void ask_again(Queue& queue, int times) {
  queue.emplace([&queue, times] {
    if (times == 500) trace::did(0, "received", 7);
    trace::empty_read();
    if (times > 1) ask_again(queue, times - 1);
  });
  trace::queued(queue.back());
}

std::vector<std::string> names_of(const trace::Run& run) {
  std::vector<std::string> names;
  names.reserve(run.events.size());
  for (const trace::Event& event : run.events) names.push_back(event.what);
  return names;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream{text};
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string times(int count, std::string_view glyph) {
  std::string text;
  while (count-- > 0) text += glyph;
  return text;
}

// 56 ms long, so that a millisecond is a column.
trace::Run made_up_run() {
  trace::Run run;
  run.wall = 56ms;
  run.cpu = 1500us;
  run.empty_reads = 1'234'567;
  run.sources = {{"good",
                  {{Phase::connecting, 0ms, 2100us},
                   {Phase::waiting, 2100us, 10100us},
                   {Phase::receiving, 10100us, 13500us},
                   {Phase::recording, 20100us, 23900us}}},
                 {"bad\x1b[31m", {{Phase::waiting, 0ms, 5500us}}, {{"connection", 5500us}}}};
  run.sleeps = {{0ms, 10500us, 10500us}};
  return run;
}

}  // namespace

TEST(Recording, WithoutOneOrWithoutDetailACallbackIsLeftAsItIs) {
  std::function<void()> callback = [] {};
  const std::type_info& type = callback.target_type();
  trace::queued(callback);
  const trace::Recording recording{"step", {"a"}, trace::Detail::timeline};
  trace::queued(callback);
  EXPECT_EQ(callback.target_type(), type);
}

TEST(Recording, EachPhaseEndsWhereTheNextBeginsOnWhicheverThread) {
  trace::Recording recording{"step", {"a"}, trace::Detail::timeline};
  trace::enter(0, Phase::connecting);
  trace::enter(0, Phase::waiting);
  trace::enter(0, Phase::idle);
  trace::enter(trace::no_lane, Phase::waiting);
  std::thread{[] {
    const trace::Asleep not_the_main_thread{"insert"};
    trace::enter(0, Phase::recording);
  }}.join();
  const trace::Run run = recording.finish();
  const std::vector<trace::Span>& spans = run.sources[0].spans;
  ASSERT_EQ(spans.size(), 3);
  EXPECT_EQ(spans[0].end, spans[1].begin);
  EXPECT_EQ(spans[2].phase, Phase::recording);
  EXPECT_EQ(spans[2].end, run.wall);
  EXPECT_TRUE(run.sleeps.empty());
}

TEST(Recording, ATaskThatOnlyQueuesItselfAgainFoldsIntoOneEvent) {
  trace::Recording recording{"step", {"a"}, trace::Detail::replay};
  Queue queue;
  trace::turn_to(0);
  ask_again(queue, 1000);
  for (; !queue.empty(); queue.pop()) queue.front()();
  const trace::Run run = recording.finish();
  ASSERT_THAT(names_of(run), ElementsAre("queued a task", HasSubstr("found nothing"), "spinning",
                                         "received", "spinning", "ran a task"));
  EXPECT_EQ(run.events[2].count, 499);
  EXPECT_EQ(run.events[2].lists[0]->count, 1);
  EXPECT_THAT(run.events[3].running->type->name(), HasSubstr("ask_again"));
  EXPECT_EQ(run.events[3].running->lane, 0);
  EXPECT_EQ(run.empty_reads, 1000);
  // The empty one, the first task's, and that of the one task which did something.
  EXPECT_EQ(run.stacks.size(), 3);
}

TEST(Recording, AnEmptyReadBetweenSleepsIsNotSpinning) {
  trace::Recording recording{"step", {"a"}, trace::Detail::replay};
  for (int turn = 0; turn < 3; ++turn) {
    trace::empty_read();
    const trace::Asleep asleep{"poll"};
  }
  EXPECT_THAT(names_of(recording.finish()), testing::Not(testing::Contains("spinning")));
}

TEST(Recording, AHelperThreadsEventKeepsTheCallbackInHand) {
  trace::Recording recording{"step", {"a"}, trace::Detail::replay};
  std::function<void()> task = [] {
    std::thread{[] { trace::enter(0, Phase::recording); }}.join();
  };
  trace::queued(task);
  task();
  const trace::Event helpers = recording.finish().events.at(1);
  EXPECT_TRUE(helpers.on_helper_thread);
  EXPECT_TRUE(helpers.running);
}

TEST(Recording, ListsTimersNearestFirstUntilTheyFireOrAreDropped) {
  trace::Recording recording{"step", {}, trace::Detail::replay};
  std::function<void()> far = [] {};
  std::function<void()> near = [] {};
  trace::timed(far, 1h, true);
  trace::timed(near, 1s, false);
  near();
  far();
  far = nullptr;
  trace::did(trace::no_lane, "looked");
  const std::vector<trace::Event> events = recording.finish().events;
  std::vector<std::size_t> counts;
  counts.reserve(events.size());
  for (const trace::Event& event : events) counts.push_back(event.lists[2]->count);
  ASSERT_THAT(counts, ElementsAre(1, 2, 1, 1, 0, 0));
  EXPECT_EQ(events[1].lists[2]->first[0]->delay, 1s);
}

TEST(Recording, ASharedDescriptorHasAReaderAndAWriterAndAnyOtherHasOneWatch) {
  trace::Recording recording{"step", {}, trace::Detail::replay};
  std::vector<std::function<void()>> callbacks(4, [] {});
  trace::watched(callbacks[0], 7, true, false);
  trace::watched(callbacks[1], 7, false, true);
  trace::watched(callbacks[2], 8, true, false, true);
  trace::watched(callbacks[3], 8, false, true, true);
  trace::unwatched(8, true, false);
  const std::vector<trace::Event> events = recording.finish().events;
  ASSERT_EQ(events.size(), 5);
  EXPECT_EQ(events[1].lists[1]->count, 1);
  EXPECT_EQ(events[3].lists[1]->count, 3);
  EXPECT_TRUE(events[4].subject->reads);
  EXPECT_TRUE(events[4].lists[1]->first.at(1)->writes);
}

TEST(Recording, KeepsABoundedNumberOfSleepsAndEvents) {
  trace::Recording recording{"step", {}, trace::Detail::replay};
  constexpr std::size_t sleeps = 60'000;
  for (std::size_t i = 0; i < sleeps; ++i) const trace::Asleep asleep{"recv"};
  const trace::Run run = recording.finish();
  EXPECT_LT(run.sleeps.size(), trace::Recording::max_sleeps);
  EXPECT_EQ(run.events.size(), trace::Journal::max_events);
  EXPECT_EQ(run.events.size() + run.events_left_out, sleeps);
}

TEST(Timeline, DrawsEachPhaseWhereItHappened) {
  const std::string chart = trace::draw_timeline(made_up_run(), false);
  EXPECT_THAT(
      chart, HasSubstr("good         ++········████      ▒▒▒▒" + times(32, " ") + "      24 ms\n"));
  EXPECT_THAT(chart, HasSubstr(" ·····x" + times(50, " ") + " connection\n"));
  EXPECT_THAT(chart, HasSubstr("the program  __________=" + times(45, "#") + "\n"));
  EXPECT_THAT(chart, HasSubstr("56 ms, CPU time 1.5 ms, reads that found nothing 1,234,567"));
  EXPECT_EQ(chart.find('\x1b'), std::string::npos);
}

TEST(Timeline, GroupsAThousandSourcesIntoAScreenAndStillShowsOneFailure) {
  trace::Run run = made_up_run();
  run.sources.resize(1000, run.sources[0]);
  const std::vector<std::string> lines = lines_of(trace::draw_timeline(run, false));
  EXPECT_LE(lines.size(), 35);
  EXPECT_THAT(lines[1], testing::AllOf(HasSubstr("1-40"), HasSubstr("x"), HasSubstr("1 failed")));
  for (const std::string& line : lines) {
    const auto starts_a_character = [](char byte) { return (byte & 0xC0) != 0x80; };
    EXPECT_LE(std::count_if(line.begin(), line.end(), starts_a_character), 80) << line;
  }
}

TEST(Labels, DifferHoweverAlikeTheNamesAre) {
  using trace::labels_for;
  EXPECT_THAT(labels_for({"comet", "https://www.one.example/feed"}),
              ElementsAre("comet", "one.example…"));
  EXPECT_THAT(labels_for({"http://127.0.0.1:80/ember", "http://127.0.0.1:80/echo"}),
              ElementsAre("…ember", "…echo"));
  EXPECT_THAT(labels_for({"same", "same", ""}), ElementsAre("1 same", "2 same", "3"));
}

TEST(TraceFile, HasACompleteEventForEachSpanInMicroseconds) {
  std::stringstream file;
  trace::write_trace(made_up_run(), file);
  const json::Value saved = json::parse(file.str());
  EXPECT_EQ(saved["otherData"]["version"].number(), 4);
  EXPECT_EQ(saved["otherData"]["sources"].elements().at(1).text(), "bad\x1b[31m");
  const auto events = saved["traceEvents"].elements();
  const auto receiving = std::find_if(events.begin(), events.end(), [](const json::Value& event) {
    return event["name"].text() == "receiving";
  });
  ASSERT_NE(receiving, events.end());
  EXPECT_EQ((*receiving)["ph"].text(), "X");
  EXPECT_EQ((*receiving)["ts"].number(), 10100);
  EXPECT_EQ((*receiving)["dur"].number(), 3400);
}
