// Scopes, deadlines, and the first of several waits.
#include "shared/on_a_loop.hpp"

namespace {

using Scopes = OnALoop;
using Deadlines = OnALoop;
using Races = OnALoop;

TEST_F(Scopes, AChildThatIsStartedWhileItsScopeIsDestroyedNeverRuns) {
  const auto body = [&](Scope& scope) -> Task<> {
    const AtExit goodbye{[&] { scope.start(lingers); }};
    co_await sleep_for(unstoppable, 1h);
  };
  auto scope = started(with_scope(root.context(), body));
  reactor.future_tick([&] {
    root.request_stop();
    scope.reset();
  });
  reactor.run();
  EXPECT_EQ(log, "");
}

TEST_F(Deadlines, AnOuterOneCutsALongerOneShort) {
  const auto patient = [&](const Context& context) { return with_deadline(context, 1h, lingers); };
  EXPECT_THAT([&] { run(with_deadline(root.context(), 1ms, patient)); },
              testing::ThrowsMessage<net::Error>(testing::HasSubstr("0.001 s")));
}

TEST_F(Deadlines, AStopOfTheWorksOwnIsNoTimeout) {
  const auto give_up = [&](Context context) -> Task<> {
    StopSwitch own{context};
    own.request_stop();
    co_await sleep_for(own.context(), 1h);
  };
  EXPECT_THROW(run(with_deadline(unstoppable, 1h, give_up)), Stopped);
}

TEST_F(Races, TheLosersAreStoppedAndWaitedFor) {
  const auto nap = [](Context own) { return sleep_for(own, 1ms); };
  const auto [slow, quick, slower] = run(first_of(root.context(), lingers, nap, lingers));
  EXPECT_TRUE(quick && !slow && !slower);
  EXPECT_EQ(log, "asked asked tidied tidied ");
}

}  // namespace
