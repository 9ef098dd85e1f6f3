// It goes on reading while earlier bytes are held, as a long wire does: delay, and no loss of rate.
#include "relay.hpp"

namespace {

// The bytes that are on their way in one direction.
struct Wire {
  struct Chunk {
    Clock::time_point due;
    std::string bytes;  // None stands for the end.
  };

  Task<> take_in(Context context) {
    for (bool has_ended = false; !has_ended;) {
      Chunk chunk;
      try {
        chunk.bytes = co_await from.read(context);
      } catch (const net::Error&) {  // NOLINT(bugprone-empty-catch)
        // A reset is an end too, and what came before it must still arrive.
      }
      has_ended = chunk.bytes.empty();
      chunk.due = std::max(Clock::now(), opens_at) + delay;
      co_await chunks.push(context, std::move(chunk));
    }
  }

  Task<> deliver(Context context) {
    while (true) {
      Chunk chunk = co_await chunks.pop(context);
      if (chunk.due > Clock::now()) co_await sleep_for(context, chunk.due - Clock::now());
      if (chunk.bytes.empty()) break;
      co_await to.write_all(context, std::move(chunk.bytes));
    }
    ::shutdown(to.fd(), SHUT_WR);
  }

  AsyncSocket& from;
  AsyncSocket& to;
  Clock::duration delay;
  Clock::time_point opens_at = {};
  Queue<Chunk> chunks{1024};
};

Task<> relay_one(Context context, net::Descriptor accepted, const net::Addresses& target,
                 Clock::duration round_trip) {
  const Clock::time_point handshake_ends = Clock::now() + round_trip;  // TCP's own round trip.
  AsyncSocket client{context.reactor, std::move(accepted)};
  try {
    AsyncSocket server{context.reactor, co_await connect_tcp(context, target)};
    Wire outward{client, server, round_trip / 2, handshake_ends};
    Wire inward{server, client, round_trip / 2};
    co_await with_scope(context, [&](Scope& scope) -> Task<> {
      for (Wire* wire : {&outward, &inward}) {
        scope.start([wire](Context own) { return wire->take_in(own); });
        scope.start([wire](Context own) { return wire->deliver(own); });
      }
      co_return;
    });
  } catch (const net::Error&) {  // NOLINT(bugprone-empty-catch)
    // One side has refused or gone, and the other sees its connection close.
  }
}

}  // namespace

Task<> with_relay(Context context, net::Server target, Clock::duration round_trip,
                  std::function<Task<>(std::uint16_t port)> work) {
  const net::Addresses addresses = net::look_up(target);
  net::Listener listening{{"127.0.0.1", 0}};
  AsyncSocket listener{context.reactor, listening.release()};
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    scope.start([&](Context own) -> Task<> {
      while (true) {
        net::Descriptor client = co_await listener.accept(own);
        scope.start([&, accepted = std::move(client)](Context its) mutable {
          return relay_one(its, std::move(accepted), addresses, round_trip);
        });
      }
    });
    co_await work(listening.port());
    scope.request_stop();
  });
}
