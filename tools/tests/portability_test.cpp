// What would go unnoticed on Linux.
#include <gmock/gmock.h>
#include <netinet/in.h>

#include "exercise/sanitizer_report.hpp"
#include "net/error.hpp"
#include "testing/server.hpp"

namespace {

// macOS refuses a caller only if no socket on that port is free to take it, listening or not.
TEST(RefusingPort, IsHeldByAConnectedSocketAndRefuses) {
  const rig::RefusingPort dead;
  int holders = 0;
  for (int fd = 0; fd < 256; ++fd) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    auto* raw = reinterpret_cast<sockaddr*>(&address);
    if (::getsockname(fd, raw, &size) != 0 || address.sin_family != AF_INET) continue;
    if (ntohs(address.sin_port) != dead.port()) continue;
    ++holders;
    EXPECT_EQ(::getpeername(fd, raw, &size), 0);
  }
  EXPECT_EQ(holders, 1);
  EXPECT_THAT([&] { return rig::Peer{dead.port()}; },
              testing::ThrowsMessage<net::Error>(testing::HasSubstr("refused")));
}

TEST(SanitizerReports, NameTheAnswersLineThoughFramesHaveNoFolderAsOnAMac) {
  const std::string report =
      "==1==ERROR: AddressSanitizer: ABRT\n    at undermine.cpp:9\n    at mine.cpp:4\n";
  EXPECT_EQ(check::read_sanitizer_report(report, "/a course/mine.cpp").place, "mine.cpp:4");
}

}  // namespace
