// A whole search, on the runtime.
#pragma once

#include "app/search.hpp"
#include "io.hpp"
#include "step06_reactor/record.hpp"

// Asks every source, and records the answers. After a stop request it still ends as usual, with
// the sources that had not answered marked as interrupted.
Task<> search_all(Context context, app::Search& search, Recorder& recorder,
                  Connect connect = connect_in_turn);
