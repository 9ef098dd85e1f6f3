// A busy machine can only make callbacks slower, so these ask for no upper bounds.
#include <thread>

#include "servers/stall_watch.hpp"

#include "net/pipe.hpp"
#include "testing/course.hpp"

using namespace std::chrono_literals;

namespace {

void dawdle_in_every_way(Reactor& reactor, int fd) {
  const auto dawdle = [&reactor, fd] {
    std::this_thread::sleep_for(5ms);
    reactor.unwatch(fd);
  };
  reactor.watch(fd, Interest::write, dawdle);
  reactor.after({}, dawdle);
  reactor.future_tick([&reactor, dawdle] { reactor.next_tick(dawdle); });
  reactor.future_tick(dawdle);
}

TEST(StallWatch, NamesASlowCallbackOfEachKind) {
  Reactor reactor;
  std::vector<std::string> names;
  StallWatch watch{reactor, 5ms, [&](std::string_view name, auto) { names.emplace_back(name); }};
  const net::Pipe pipe;
  dawdle_in_every_way(reactor, pipe.writer.get());
  reactor.run();
  EXPECT_GE(names.size(), 4U);
  EXPECT_THAT(names, testing::Each(testing::HasSubstr("dawdle_in_every_way")));
}

TEST(StallWatch, CountsTheLagOfCallbacksThatAreEachQuickEnough) {
  Reactor reactor;
  StallWatch watch{reactor, 1h, [](std::string_view name, auto) { ADD_FAILURE() << name; }};
  const net::Pipe pipe;
  dawdle_in_every_way(reactor, pipe.writer.get());
  reactor.run();
  EXPECT_GE(watch.worst_lag(), 20ms);
}

}  // namespace
