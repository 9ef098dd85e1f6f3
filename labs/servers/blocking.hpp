// Serving with calls that block, for the models that give each connection a thread or a process.
#pragma once

#include "service.hpp"

// Sleeps until there is a client. Not open once the server is to stop.
net::Descriptor wait_for_client(const Service& service);

// Answers its requests until it closes, errs or is too slow, or the server is to stop.
void serve_client(const Service& service, const net::Descriptor& socket);
