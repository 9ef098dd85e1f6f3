// Work on a reply that takes a while, during which its client may leave.
#pragma once

#include "request.hpp"
#include "shared/live_report.hpp"
#include "shared/tasks.hpp"

// A client's socket, and the bytes that are on their way in each direction.
struct Stream {
  int fd;
  std::string input = {};
  Output output = {};
};

// Its second argument is for the lines that a live search gives before its reply.
using SlowWork = std::function<Task<Reply>(Context, SendLine)>;

// Does the work, and sends its lines as they come. If the client leaves, this asks the work to
// stop, waits for it, and gives no reply. `readiness` is the client's.
Task<std::optional<Reply>> work_while_wanted(Context context, Stream& client, Readiness& readiness,
                                             SlowWork work);
