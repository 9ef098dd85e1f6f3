// On Boost.Asio, not on the course's reactor: what is measured must not rest on what is taught.
#include "newsroom/server.hpp"

#include <utility>  // First, because Boost 1.74's Asio uses std::exchange without it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <memory>

#include "newsroom/answer.hpp"

namespace newsroom {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

// Naming the executor, in place of Asio's type-erased one, saves seconds of compiling.
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
using Acceptor = asio::basic_socket_acceptor<tcp, Executor>;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;

constexpr std::size_t max_request = 16384;

// Lives for as long as one of its operations is pending.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  explicit Connection(Socket socket) : socket_{std::move(socket)}, timer_{socket_.get_executor()} {
    error_code ignored;
    std::ignore = socket_.set_option(tcp::no_delay{true}, ignored);
  }

  void read_request() {
    asio::async_read_until(socket_, asio::dynamic_buffer(input_, max_request), "\r\n\r\n",
                           [self = shared_from_this()](error_code error, std::size_t size) {
                             if (!error) self->on_request(size);
                           });
  }

 private:
  void on_request(std::size_t size) {
    asked_at_ = Clock::now();
    answer_ = answer(std::string_view{input_}.substr(0, size));
    input_.erase(0, size);
    // To be silent, wait for another request, which never comes, or for the client to leave.
    if (answer_.knobs.fault == Fault::silent) return read_request();
    if (answer_.knobs.fault == Fault::reset) answer_.knobs.pieces = 1;
    wait_for_piece(0);
  }

  // The pieces are spread evenly over the last three tenths of the delay.
  void wait_for_piece(int piece) {
    const int last = answer_.knobs.pieces - 1;
    const Clock::duration delay = answer_.knobs.delay;
    timer_.expires_at(asked_at_ + delay - delay * 3 / 10 / std::max(last, 1) * (last - piece));
    timer_.async_wait([self = shared_from_this(), piece](error_code) { self->send_piece(piece); });
  }

  void send_piece(int piece) {
    if (answer_.knobs.fault == Fault::reset) {
      const linger none{1, 0};  // Closing without lingering sends a reset.
      ::setsockopt(socket_.native_handle(), SOL_SOCKET, SO_LINGER, &none, sizeof none);
      ::close(socket_.release());
      return;
    }
    const std::size_t begin = answer_.bytes.size() * piece / answer_.knobs.pieces;
    const std::size_t end = answer_.bytes.size() * (piece + 1) / answer_.knobs.pieces;
    asio::async_write(socket_, asio::buffer(&answer_.bytes[begin], end - begin),
                      [self = shared_from_this(), piece](error_code error, std::size_t) {
                        if (error) return;
                        if (piece + 1 < self->answer_.knobs.pieces) {
                          self->wait_for_piece(piece + 1);
                        } else if (self->answer_.keeps_alive) {
                          self->read_request();
                        }
                      });
  }

  Socket socket_;
  Timer timer_;
  std::string input_;
  Answer answer_;
  Clock::time_point asked_at_;
};

void keep_accepting(Acceptor& acceptor, Timer& pause) {
  acceptor.async_accept([&](error_code error, Socket socket) {
    if (error) {
      // Most likely no descriptor is free, and trying again at once would spin.
      pause.expires_after(std::chrono::milliseconds{10});
      return pause.async_wait([&](error_code) { keep_accepting(acceptor, pause); });
    }
    std::make_shared<Connection>(std::move(socket))->read_request();
    keep_accepting(acceptor, pause);
  });
}

}  // namespace

void serve(int listener, int lifeline) {
  asio::io_context context{1};
  Acceptor acceptor{context.get_executor(), tcp::v4(), listener};
  Timer pause{context.get_executor()};
  keep_accepting(acceptor, pause);
  asio::posix::basic_stream_descriptor<Executor> parent{context.get_executor(), lifeline};
  parent.async_wait(asio::posix::descriptor_base::wait_read, [&](error_code) { context.stop(); });
  context.run();
}

}  // namespace newsroom
