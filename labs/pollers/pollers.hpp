// The pollers that this system has, by name.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "poller.hpp"

// The best comes last.
std::vector<std::string> poller_names();

std::unique_ptr<Poller> make_poller(const std::string& name = poller_names().back());
