// The jobs on Asio's awaitable, with no locks, and with the executor's own type.
#include <boost/asio/as_tuple.hpp>
#include <boost/asio/bind_cancellation_slot.hpp>
#include <boost/asio/cancel_after.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/experimental/channel.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>

#include "scope/at_exit.hpp"
#include "tasks/jobs.hpp"

namespace tasks {
namespace with_asio {

namespace asio = boost::asio;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Executor = asio::io_context::executor_type;
using Awaitable = asio::awaitable<void, Executor>;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;
using Channel = asio::experimental::channel<Executor, void(boost::system::error_code, int)>;

Awaitable produce(Channel& channel, bool is_tuned) {
  for (int i = 0; i < items; ++i) {
    if (is_tuned && channel.try_send(boost::system::error_code{}, 1)) continue;
    co_await channel.async_send({}, 1);
  }
}

Awaitable consume(Channel& channel, bool is_tuned, Tally& tally) {
  for (int i = 0; i < items; ++i) {
    if (is_tuned && channel.try_receive([&](auto, int item) { tally.done += item; })) continue;
    tally.done += co_await channel.async_receive();
  }
}

Awaitable yield_once(Executor executor, Tally& tally) {
  co_await asio::post(executor);
  ++tally.done;
}

Awaitable meet_deadlines(Executor executor, Tally& tally) {
  for (int i = 0; i < deadlines; ++i) {
    co_await co_spawn(executor, yield_once(executor, tally), asio::cancel_after(1h));
  }
}

Awaitable sleep_until_cancelled(Executor executor, bool is_tuned, Tally& tally) {
  Timer timer{executor, 1h};
  const AtExit count{[&] { ++tally.done; }};
  if (is_tuned) {
    co_await timer.async_wait(asio::as_tuple);
  } else {
    co_await timer.async_wait();
  }
}

}  // namespace with_asio

void on_asio(Order order, int idle_socket, Tally& tally) {
  using namespace with_asio;
  const auto [job, capacity, is_tuned] = order;
  asio::io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  const Executor executor = context.get_executor();
  asio::posix::stream_descriptor idle{context, ::dup(idle_socket)};
  idle.async_wait(asio::posix::descriptor_base::wait_read, asio::detached);
  Channel channel{executor, capacity};
  std::vector<asio::cancellation_signal> signals(job == Job::cancel ? crowd : 0);

  int running = 0;
  const auto on_end = [&](const std::exception_ptr&) {
    if (--running == 0) context.stop();
  };
  const auto start = [&](Awaitable task) {
    ++running;
    co_spawn(executor, std::move(task), on_end);
  };
  tally.begin();
  if (job == Job::deadline) {
    start(meet_deadlines(executor, tally));
  } else if (job == Job::children) {
    for (int i = 0; i < crowd; ++i) start(yield_once(executor, tally));
  } else if (job == Job::cancel) {
    for (asio::cancellation_signal& signal : signals) {
      ++running;
      co_spawn(executor, sleep_until_cancelled(executor, is_tuned, tally),
               bind_cancellation_slot(signal.slot(), on_end));
    }
    context.poll();
    tally.begin();
    for (asio::cancellation_signal& signal : signals)
      signal.emit(asio::cancellation_type::terminal);
  } else {
    start(produce(channel, is_tuned));
    start(consume(channel, is_tuned, tally));
  }
  context.run();
  tally.end();
}

}  // namespace tasks
