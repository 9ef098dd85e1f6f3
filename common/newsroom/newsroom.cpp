// The parent's side: the port, the child process, and the URLs that lead to it.
#include "newsroom/newsroom.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>

#include <cerrno>
#include <cmath>
#include <csignal>
#include <system_error>

#include "net/descriptor_limit.hpp"
#include "net/listener.hpp"
#include "net/pipe.hpp"
#include "newsroom/server.hpp"

namespace newsroom {
namespace {

[[noreturn]] void run_child(int listener, int lifeline) {
  // Close what was inherited. A pipe that stayed open here, such as the parent's output or another
  // newsroom's lifeline, would never reach its end.
  const int nothing = ::open("/dev/null", O_RDWR);
  for (int fd = 0; fd < 1024; ++fd) {
    if (fd == listener || fd == lifeline || fd == nothing) continue;
    if (fd <= STDERR_FILENO && nothing >= 0) {
      ::dup2(nothing, fd);
    } else {
      ::close(fd);
    }
  }
  // Ctrl-C reaches this process too, but the parent may still need it. The lifeline will end it.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_IGN);
  net::raise_descriptor_limit(0);
  try {
    serve(listener, lifeline);
  } catch (const std::exception&) {
    ::_exit(1);
  }
  ::_exit(0);  // Not exit(): the buffers and the objects with destructors are the parent's.
}

std::string url(std::uint16_t port, const std::string& path, const Knobs& knobs) {
  std::string text = fmt::format("http://127.0.0.1:{}/{}?q=%s&delay={}&pieces={}", port, path,
                                 knobs.delay.count(), knobs.pieces);
  if (knobs.size > 0) text += fmt::format("&size={}", knobs.size);
  if (knobs.fault == Fault::none) return text;
  return text + fmt::format("&fault={}", fault_names.at(static_cast<std::size_t>(knobs.fault)));
}

}  // namespace

Newsroom::Newsroom(std::uint16_t port) {
  // Listening before the fork means that there is no start-up to wait for.
  const net::Listener listener{{"127.0.0.1", port}};
  port_ = listener.port();
  net::Pipe lifeline;
  child_ = ::fork();
  if (child_ < 0) throw std::system_error{errno, std::generic_category(), "fork"};
  if (child_ == 0) {
    lifeline.writer.close();
    run_child(listener.fd(), lifeline.reader.get());
  }
  lifeline_ = std::move(lifeline.writer);
}

Newsroom::~Newsroom() {
  lifeline_.close();
  wait();
}

void Newsroom::wait() {
  while (child_ > 0 && ::waitpid(child_, nullptr, 0) < 0 && errno == EINTR) continue;
  child_ = -1;
}

std::vector<news::Listing> Newsroom::agencies(Scenario scenario, double slow) const {
  std::vector<news::Listing> listings;
  for (const auto& [name, delay_ms] : bundled_agencies) {
    Knobs knobs{std::chrono::milliseconds{std::lround(delay_ms * slow)}, 0, usual_pieces};
    if (listings.size() == unlucky_agency && scenario != Scenario::healthy) {
      knobs.fault = scenario == Scenario::outage ? Fault::reset : Fault::silent;
    }
    listings.push_back({std::string{name}, url(port_, std::string{name}, knobs)});
  }
  return listings;
}

news::Listing Newsroom::agency(std::size_t number, const Knobs& knobs) const {
  return {fmt::format("agency{}", number), url(port_, std::to_string(number), knobs)};
}

}  // namespace newsroom
