// Makes a near server seem far: it passes bytes both ways, each after half of the round trip.
#pragma once

#include "shared/tasks.hpp"

// Awaits work(port), while a relay to `target` listens on that port of 127.0.0.1.
Task<> with_relay(Context context, net::Server target, Clock::duration round_trip,
                  std::function<Task<>(std::uint16_t port)> work);
