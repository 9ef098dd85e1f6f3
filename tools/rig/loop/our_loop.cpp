// Step 6's reactor, for a runtime to stand on. It is in a static library, so the linker takes it
// only when it has been given no other loop.
#include "step06_reactor/reactor/reactor.hpp"
// It must come second.
#include "adapt_loop.hpp"
