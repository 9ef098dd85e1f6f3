// What would go unnoticed on Linux, or with precompiled headers.
#include <netinet/in.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>

#include "exercise/sanitizer_report.hpp"
#include "net/error.hpp"
#include "testing/course.hpp"
#include "testing/files.hpp"
#include "testing/server.hpp"

namespace {

// Some of the names that each precompiled header declares.
const std::map<std::string, std::vector<std::string>> precompiled_names{
    {"algorithm",
     {"ranges::", "sort(", "find(", "find_if(", "any_of(", "all_of(", "none_of(", "count(",
      "count_if(", "transform(", "clamp(", "reverse("}},
    {"any", {"any ", "any&", "any>", "any_cast"}},
    {"chrono", {"chrono"}},
    {"coroutine", {"coroutine_handle", "suspend_always", "suspend_never"}},
    {"deque", {"deque"}},
    {"filesystem", {"filesystem"}},
    {"functional", {"function<"}},
    {"future", {"future<", "promise<", "async("}},
    {"list", {"list<"}},
    {"map", {"map<", "multimap<"}},
    {"memory", {"unique_ptr", "shared_ptr", "weak_ptr", "make_unique", "make_shared"}},
    {"optional", {"optional"}},
    {"queue", {"queue<", "priority_queue<"}},
    {"set", {"set<", "multiset<"}},
    {"string", {"string ", "string{", "string&", "string>", "to_string("}},
    {"thread", {"thread ", "thread{", "thread>", "thread::", "jthread", "this_thread"}},
    {"vector", {"vector"}}};

// Of the files whose paths end so, the one that is nearest to `from`.
std::string nearest(const Texts& texts, const std::string& from, std::string name) {
  while (name.starts_with("../")) name.erase(0, 3);
  name.insert(0, "/");
  const auto nearness = [&](const std::string& path) {
    return std::ranges::mismatch(path, from).in1 - path.begin();
  };
  std::string best;
  for (const auto& [path, text] : texts) {
    if (path.ends_with(name) && nearness(path) > nearness(best)) best = path;
  }
  return best;
}

// Adds each <header> that the file includes, itself or through the course's own headers.
void follow_includes(const Texts& texts, const std::string& file, std::set<std::string>& seen) {
  if (!texts.contains(file) || !seen.insert(file).second) return;
  std::istringstream lines{texts.at(file)};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("#include ")) continue;
    const std::string name = line.substr(10, line.find_first_of(">\"", 10) - 10);
    if (line[9] == '<') seen.insert(name);
    if (line[9] == '"') follow_includes(texts, nearest(texts, file, name), seen);
  }
}

std::vector<std::string> missing_includes(const Texts& texts) {
  std::vector<std::string> missing;
  for (const auto& source : texts) {
    std::set<std::string> seen;
    follow_includes(texts, source.first, seen);
    const auto is_used = [&](const std::string& name) {
      return source.second.find("std::" + name) != std::string::npos;
    };
    for (const auto& [header, names] : precompiled_names) {
      if (seen.contains(header) || std::ranges::none_of(names, is_used)) continue;
      missing.push_back(source.first + " lacks " + header);
    }
  }
  return missing;
}

TEST(Includes, NoFileLeansOnThePrecompiledHeaders) {
  Texts texts = course_files({".cpp", ".hpp"});
  texts["/forgetful.cpp"] = "#include \"net/listener.hpp\"\nstd::string a;\nstd::";
  texts["/forgetful.cpp"] += "queue<int> b;\n";  // In two parts, or this file would lack it too.
  EXPECT_THAT(missing_includes(texts), testing::ElementsAre("/forgetful.cpp lacks queue"));
}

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
