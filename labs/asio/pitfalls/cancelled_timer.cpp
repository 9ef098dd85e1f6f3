// Wrong on purpose: it trusts cancel() to do what our reactor's does.
#include <chrono>
#include <utility>  // First, because Boost 1.74's Asio uses std::exchange without it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <iostream>
#include <thread>

namespace asio = boost::asio;
using boost::system::error_code;
using namespace std::chrono_literals;

int main() {
  asio::io_context io;
  asio::steady_timer answer{io, 10ms};  // It stands for a read.
  asio::steady_timer deadline{io, 20ms};
  answer.async_wait([&](error_code) {
    std::cout << "the agency answered\n";
    deadline.cancel();
  });
  deadline.async_wait([](error_code error) {
    if (error != asio::error::operation_aborted) std::cout << "the agency timed out\n";
  });
  std::this_thread::sleep_for(30ms);  // The loop is busy, perhaps with another agency's feed.
  io.run();
}
