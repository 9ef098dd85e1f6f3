// The newsroom's server, which is the whole life of the child process.
#pragma once

namespace newsroom {

// Answers on `listener` until `lifeline`, a pipe's reading end, reaches its end.
void serve(int listener, int lifeline);

}  // namespace newsroom
