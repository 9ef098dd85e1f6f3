// Step 6's own reactor, as an answer.
#include "reactor/reactor.hpp"
// It must come second.
#include "loop/adapt_loop.hpp"
