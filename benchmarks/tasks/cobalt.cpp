// The jobs on Boost.Cobalt, which runs on Asio's loop.
#include <boost/asio/as_tuple.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/cobalt.hpp>

#include "tasks/jobs.hpp"

namespace tasks {
namespace with_cobalt {

namespace asio = boost::asio;
namespace cobalt = boost::cobalt;
using namespace std::chrono_literals;

cobalt::promise<void> produce(cobalt::channel<int>& channel) {
  for (int i = 0; i < items; ++i) co_await channel.write(1);
}

cobalt::promise<void> yield_once(Tally& tally) {
  co_await asio::post(cobalt::this_thread::get_executor(), cobalt::use_op);
  ++tally.done;
}

cobalt::promise<void> sleep_until_cancelled(int& woken) {
  asio::steady_timer timer{cobalt::this_thread::get_executor(), 1h};
  const auto [error] = co_await timer.async_wait(asio::as_tuple(cobalt::use_op));
  if (error) ++woken;
}

cobalt::task<void> do_job(Order order, Tally& tally) {
  std::vector<cobalt::promise<void>> children;
  cobalt::channel<int> channel{order.capacity};
  tally.begin();
  if (order.job == Job::deadline) {
    for (int i = 0; i < deadlines; ++i) {
      asio::steady_timer timer{cobalt::this_thread::get_executor(), 1h};
      co_await cobalt::race(yield_once(tally), timer.async_wait(cobalt::use_op));
    }
  } else if (order.job == Job::children) {
    for (int i = 0; i < crowd; ++i) children.push_back(yield_once(tally));
  } else if (order.job == Job::cancel) {
    for (int i = 0; i < crowd; ++i) children.push_back(sleep_until_cancelled(tally.done));
    tally.begin();
    for (cobalt::promise<void>& child : children) child.cancel();
  } else {
    children.push_back(produce(channel));
    for (int i = 0; i < items; ++i) tally.done += co_await channel.read();
  }
  for (cobalt::promise<void>& child : children) co_await child;
  children.clear();
  tally.end();
}

}  // namespace with_cobalt

void on_cobalt(Order order, int idle_socket, Tally& tally) {
  using namespace with_cobalt;
  asio::io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  asio::posix::stream_descriptor idle{context, ::dup(idle_socket)};
  idle.async_wait(asio::posix::descriptor_base::wait_read, asio::detached);
  // Frames come from `new`. The pool that Cobalt's own main sets up is far slower with a crowd.
  cobalt::this_thread::set_executor(context.get_executor());
  cobalt::spawn(context, do_job(order, tally), [&](const std::exception_ptr&) { idle.cancel(); });
  context.run();
}

}  // namespace tasks
