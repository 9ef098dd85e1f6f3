// A file that does not include the reactor's headers may use its names for classes of its own.
// If they clashed, the linker would refuse this file, or call the reactor's functions for these.
#include <gtest/gtest.h>

static int destroyed = 0;

struct Channel {
  ~Channel();
};
struct Reactor {
  ~Reactor();
};
struct Observer {
  virtual ~Observer() { ++destroyed; }
};
struct Poller {
  virtual ~Poller() { ++destroyed; }
};
struct TimerHeap {
  ~TimerHeap() { ++destroyed; }
};

Channel::~Channel() {
  ++destroyed;
}

Reactor::~Reactor() {
  ++destroyed;
}

TEST(OwnNames, DoNotClashWithTheReactors) {
  destroyed = 0;
  { const std::tuple<Channel, Reactor, Observer, Poller, TimerHeap> own; }
  EXPECT_EQ(destroyed, 5);
}
