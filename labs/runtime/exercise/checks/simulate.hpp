// An answer's chat server, on its runtime and its loop, on the pretend network.
#pragma once

#include "crowd/plan.hpp"
#include "network/network.hpp"

namespace sim {

// Runs the server until the network's bell is rung, and then the loop until it has nothing left.
// Between the two, `at_end` is given what the server threw, unless that was Stopped.
void run_server(Network& network, const ChatLimits& limits,
                const std::function<void(const std::optional<std::string>& error)>& at_end);

void simulate(const Plan& plan, Telling telling = Telling::calls);

// Fails with the story of the first of those seeds that fails, cut down.
void simulate_seeds(std::uint32_t first, std::uint32_t last);

}  // namespace sim
