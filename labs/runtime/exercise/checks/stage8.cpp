// Stage 8 shares its checks with the chat server of step 6. This is how its server differs.
#include "chat/simulate.hpp"
#include "scene.hpp"

namespace unblock_checks {

constexpr ChatLimits defaults;
constexpr ChatServer chat_server{
    .accepting = 8,
    .relaying = 8,
    .limiting = 8,
    .last_stage = "runtime.8",
    .greeting = chat_greeting,
    .usual_limits = {defaults.max_line, defaults.max_unsent, defaults.max_silence},
    .crowd_limits = {32, 256, 60s},
    .line_leeway = 0,
    .wakeups_a_second = 4,
    .expects_false_alarms = true,
    .can_run_again = true,
    .seeds = "1-1000"};

void run_chat_server(Kernel& kernel, const Limits& limits, const OnServerEnd& on_end) {
  Reactor reactor;
  StopSwitch stop{Context{reactor}};
  kernel.add_scripted(stop_descriptor);
  reactor.watch(stop_descriptor, Interest::read, [&] {
    reactor.unwatch(stop_descriptor);
    stop.request_stop();
  });
  std::optional<std::string> error;
  try {
    run_task(reactor, serve_chat(stop.context(), kernel.listener(),
                                 {limits.max_line, limits.max_unsent, limits.max_silence}));
  } catch (const std::exception& thrown) {
    error = thrown.what();
  } catch (...) {
    if (!is_stopped(std::current_exception())) throw;
  }
  on_end(error);
  reactor.run();
}

STAGE_CHECK(8, GreetsAClientAndEndsWhenItIsStopped) {
  simulate({{When::at_once, Verb::connect}});
}

}  // namespace unblock_checks
