// One client of a loop: what blocking.cpp does on a stack, done by a task.
#pragma once

#include "responder.hpp"

// Answers its requests until it closes, errs or is too slow. After a stop request, it finishes the
// one that it has in hand.
Task<> serve_connection(Context context, const Service& service, Responder& responder,
                        net::Descriptor socket);
