// A fetch in Asio's coroutines. It is a header so that only one file has to compile Asio.
#pragma once

#include <utility>  // First, because Boost 1.74's Asio uses std::exchange without it.

#include <array>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/this_coro.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <cstring>

#include "background/lookup.hpp"
#include "http/exchange.hpp"
#include "net/error.hpp"
#include "news/feed.hpp"
#include "scope/at_exit.hpp"

namespace asio = boost::asio;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using Watcher = asio::posix::stream_descriptor;

// Waits for a helper thread's pipe, which is only borrowed.
inline awaitable<void> readable(Watcher& watcher, int fd) {
  watcher.assign(fd);
  const AtExit give_back{[&] { watcher.release(); }};
  co_await watcher.async_wait(Watcher::wait_read, use_awaitable);
}

// All that a fetch may be waiting on, so that its deadline can reach it.
struct Connection {
  explicit Connection(const asio::any_io_executor& executor) : lookup{executor}, socket{executor} {}

  // Whatever is waiting ends with the error operation_aborted.
  void cut() {
    is_cut = true;
    if (lookup.is_open()) lookup.cancel();
    socket.close();
  }

  Watcher lookup;
  tcp::socket socket;
  bool is_cut = false;
};

// Uses step 6's lookup. By default Asio's tcp::resolver makes one lookup at a time, and none can be
// abandoned, so one slow name would hold up all the others, and then the program's exit.
inline awaitable<std::vector<tcp::endpoint>> look_up(Connection& connection, net::Server server) {
  background::Lookup lookup{server};
  while (!connection.is_cut && !lookup.is_done()) co_await readable(connection.lookup, lookup.fd());
  // The cut may have come between two waits, and connecting would open the socket again.
  if (connection.is_cut) throw boost::system::system_error{asio::error::operation_aborted};
  std::vector<tcp::endpoint> endpoints;
  for (const net::Address& address : lookup.take()) {
    std::memcpy(endpoints.emplace_back().data(), address.get(), address.size);
  }
  co_return endpoints;
}

inline awaitable<news::Articles> fetch(Connection& connection, http::Request request) {
  http::Exchange exchange{request};
  const auto endpoints = co_await look_up(connection, request.url.server);
  co_await asio::async_connect(connection.socket, endpoints, use_awaitable);
  std::array<char, 16384> buffer;
  while (!exchange.is_done()) {
    const auto bytes = asio::buffer(exchange.outgoing());
    exchange.sent(co_await asio::async_write(connection.socket, bytes, use_awaitable));
    std::size_t count = 0;
    try {
      count = co_await connection.socket.async_read_some(asio::buffer(buffer), use_awaitable);
    } catch (const boost::system::system_error& error) {
      if (error.code() != asio::error::eof) throw;  // To Asio, a close is an error.
    }
    exchange.received({buffer.data(), count});
  }
  connection.socket.close();
  if (const auto redirect = exchange.redirect()) co_return co_await fetch(connection, *redirect);
  co_return news::read_feed(exchange.take_response());
}

// Throws net::Error.
inline awaitable<news::Articles> fetch_within(std::chrono::nanoseconds timeout,
                                              http::Request request) {
  const auto executor = co_await asio::this_coro::executor;
  const auto connection = std::make_shared<Connection>(executor);
  asio::steady_timer deadline{executor, timeout};
  // Asio calls this handler even if the timer is destroyed first, and with no error if it was
  // already due. By then `connection` may have gone, so the handler holds only a weak pointer.
  deadline.async_wait([weak = std::weak_ptr{connection}](boost::system::error_code error) {
    if (const auto late = weak.lock(); late && !error) late->cut();
  });
  try {
    co_return co_await fetch(*connection, std::move(request));
  } catch (const boost::system::system_error& error) {
    if (connection->is_cut) throw net::timeout_error(timeout);
    throw net::Error{net::ErrorKind::connection, error.code().message()};
  }
}
