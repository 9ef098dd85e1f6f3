// The jobs on Boost.Asio, told that it has one thread and needs no locks.
#include <utility>  // First, because Boost 1.74's Asio uses std::exchange without it.

#include <array>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <deque>

#include "peers/contender.hpp"

namespace {

using bench::Seconds;
using boost::asio::io_context;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;
using Executor = io_context::executor_type;
using Stream = boost::asio::posix::basic_stream_descriptor<Executor>;
using Timer = boost::asio::basic_waitable_timer<Clock, boost::asio::wait_traits<Clock>, Executor>;

// Asio does the reading itself, and reports when that is done.
struct Link {
  Link(io_context& context, Chain& whole, std::size_t position)
      : stream{context.get_executor(), whole.fd(position)}, chain{whole}, number{position} {}
  ~Link() { stream.release(); }

  void read() {
    stream.async_read_some(boost::asio::buffer(&byte, 1), [this](error_code error, std::size_t) {
      if (error || chain.pass_on(number)) return stream.get_executor().context().stop();
      read();
    });
  }

  // As a server does, when it waits for room before it writes.
  void wait(Stream::wait_type what) {
    stream.async_wait(what, [this, what](error_code error) {
      if (what == Stream::wait_read) return wait(chain.take(number) ? Stream::wait_write : what);
      if (error || chain.pass_on(number)) return stream.get_executor().context().stop();
      wait(Stream::wait_read);
    });
  }

  Stream stream;
  Chain& chain;
  std::size_t number;
  char byte = 0;
};

Seconds chain(Chain& chain) {
  io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  std::deque<Link> links;
  for (std::size_t i = 0; i < chain.size(); ++i) links.emplace_back(context, chain, i).read();
  context.poll();
  return chain.time([&] { context.run(); });
}

Seconds rearm(Chain& chain) {
  io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  std::deque<Link> links;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    links.emplace_back(context, chain, i).wait(Stream::wait_read);
  }
  context.poll();
  return chain.time([&] { context.run(); });
}

void keep_deferring(io_context& context, int& calls) {
  boost::asio::post(
      context, [&] { ++calls < deferred_calls ? keep_deferring(context, calls) : context.stop(); });
}

Seconds defer(int idle_fd, int& calls) {
  io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  Stream socket{context.get_executor(), ::dup(idle_fd)};
  socket.async_wait(Stream::wait_read, [](error_code) {});
  keep_deferring(context, calls);
  return bench::time_of([&] { context.run(); });
}

Seconds timers(int& fired, int timer_count, DelayOf delay_us, bool cancels) {
  io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  std::vector<Timer> all;
  return bench::time_of([&] {
    all.reserve(timer_count);
    for (int i = 0; i < timer_count; ++i) {
      all.emplace_back(context.get_executor(), std::chrono::microseconds{delay_us(i)})
          .async_wait([&](error_code error) { fired += error ? 0 : 1; });
    }
    for (int i = 0; cancels && i < timer_count; ++i) all[i].cancel();
    context.run();
  });
}

// These name the executor's own type, which saves the cost of the polymorphic one.
using Local = boost::asio::local::stream_protocol;
using LocalSocket = boost::asio::basic_stream_socket<Local, Executor>;
using Awaitable = boost::asio::awaitable<void, Executor>;
constexpr boost::asio::use_awaitable_t<Executor> use_awaitable;

Awaitable answer(LocalSocket socket, std::size_t left) {
  std::array<char, 1024> bytes{};
  while (left > 0) {
    const auto count = co_await socket.async_read_some(boost::asio::buffer(bytes), use_awaitable);
    co_await async_write(socket, boost::asio::buffer(bytes, count), use_awaitable);
    left -= count;
  }
}

Awaitable ask(LocalSocket socket, bench::Echo& echo) {
  std::array<char, 1024> bytes{};
  for (std::size_t trip = 0; trip < echo.trips(); ++trip) {
    co_await async_write(socket, boost::asio::buffer(echo.message()), use_awaitable);
    for (std::size_t heard = 0; heard < echo.message().size();) {
      const auto count = co_await socket.async_read_some(boost::asio::buffer(bytes), use_awaitable);
      heard += echo.hear(heard, {bytes.data(), count});
    }
  }
}

}  // namespace

Seconds echo_on_asio(bench::Echo& echo) {
  io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  const Executor executor = context.get_executor();
  const auto rethrow = [](const std::exception_ptr& error) {
    if (error) std::rethrow_exception(error);
  };
  return echo.time([&] {
    for (const auto& [client, server] : echo.pairs) {
      co_spawn(executor, answer({executor, Local{}, ::dup(server.get())}, echo.bytes()), rethrow);
      co_spawn(executor, ask({executor, Local{}, ::dup(client.get())}, echo), rethrow);
    }
    context.run();
  });
}

Contender asio() {
  return {"asio", chain, rearm, defer, timers};
}
