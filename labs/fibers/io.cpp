// Each is step 6's non-blocking call, in a loop that waits for readiness.
#include "io.hpp"

#include "background/lookup.hpp"
#include "fiber.hpp"
#include "scope/at_exit.hpp"
#include "trace/trace.hpp"

static const trace::GoBetween io_go_between;

namespace yielding {

using this_fiber::wait_until_ready;

net::Addresses look_up(const net::Server& server) {
  background::Lookup lookup{server};
  while (!lookup.is_done()) wait_until_ready(lookup.fd(), Interest::read);
  return lookup.take();
}

Socket::Socket(const net::Addresses& addresses) : socket_{addresses} {
  do {
    wait_until_ready(socket_.fd(), Interest::write);
  } while (!socket_.check_connected());
  channel_.emplace(Fiber::current().reactor(), socket_.fd());
}

void Socket::close() {
  channel_.reset();
  socket_.close();
}

void Socket::send_all(std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(socket_.send_some(bytes));
    if (!bytes.empty()) wait_until_ready(socket_.fd(), Interest::write);
  }
}

std::string Socket::receive_some() {
  while (true) {
    // Waiting first gives the others a turn, however fast this server is.
    wait_until_ready(socket_.fd(), Interest::read);
    if (auto bytes = socket_.receive_some()) return std::move(*bytes);
  }
}

void record(Recorder& recorder, const news::Source& source, const news::Articles& articles) {
  // An insert cannot be called off, so its callbacks must be able to tell that the fiber has left.
  const auto waiter = std::make_shared<Fiber*>(&Fiber::current());
  const AtExit forget{[&] { *waiter = nullptr; }};
  const auto wake = [waiter](const std::exception_ptr& error) {
    if (*waiter != nullptr) (*waiter)->resume(error);
  };
  recorder.record(
      source, articles, [wake] { wake(nullptr); },
      [wake](const history::Error& error) { wake(std::make_exception_ptr(error)); });
  Fiber::current().suspend();
}

}  // namespace yielding
