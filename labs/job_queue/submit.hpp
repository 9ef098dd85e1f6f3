// Putting searches in the queue.
#pragma once

#include <vector>

#include "amqp_connection.hpp"
#include "job.hpp"

// Prints each job's id and topic once the broker has confirmed it. Throws BrokerError.
void submit(const BrokerSettings& settings, const std::vector<Job>& jobs);
