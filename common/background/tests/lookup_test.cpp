// Lookups, with a resolver that the test holds up in place of a name server.
#include "background/lookup.hpp"

#include <gtest/gtest.h>
#include <poll.h>

#include <future>

#include "net/error.hpp"

namespace {

using background::Lookup;

bool becomes_readable(int fd) {
  pollfd entry{fd, POLLIN, 0};
  return ::poll(&entry, 1, 20'000) == 1;
}

Lookup::Resolver answering_after(std::promise<void>& release) {
  return [released = release.get_future().share()](const net::Server& server) {
    released.wait();
    return net::look_up({"127.0.0.1", server.port});
  };
}

TEST(Lookup, ANumericHostNeedsNoThread) {
  Lookup lookup{{"::1", 80}, nullptr};
  EXPECT_TRUE(lookup.is_done());
  EXPECT_EQ(lookup.take().at(0).family(), AF_INET6);
}

TEST(Lookup, ItsDescriptorBecomesReadableWhenItIsDone) {
  std::promise<void> release;
  Lookup lookup{{"a.example", 80}, answering_after(release)};
  EXPECT_FALSE(lookup.is_done());
  release.set_value();
  ASSERT_TRUE(becomes_readable(lookup.fd()));
  EXPECT_TRUE(lookup.is_done());
  EXPECT_EQ(lookup.take().size(), 1);
}

TEST(Lookup, AFailureIsThrownOnTheCallersThread) {
  Lookup lookup{{"a.example", 80}, [](const net::Server&) -> net::Addresses {
                  throw net::Error{net::ErrorKind::lookup, "no"};
                }};
  ASSERT_TRUE(becomes_readable(lookup.fd()));
  ASSERT_TRUE(lookup.is_done());
  EXPECT_THROW(lookup.take(), net::Error);
}

TEST(Lookup, OneThatIsStuckHoldsUpNeitherItsOwnerNorTheNext) {
  std::promise<void> stuck;
  std::promise<void> release;
  release.set_value();
  { const Lookup abandoned{{"a.example", 80}, answering_after(stuck)}; }
  const Lookup next{{"b.example", 80}, answering_after(release)};
  EXPECT_TRUE(becomes_readable(next.fd()));
}

}  // namespace
