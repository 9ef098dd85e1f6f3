// A script is resumed only by the answer's Task that holds it.
#include "exercise/feeds.hpp"
#include "exercise/trial.hpp"
#include "proxy.hpp"

namespace unblock_checks {
namespace {

int scripts_alive = 0;

}  // namespace

Item::Item(const news::Articles& articles) : text{titles_of(articles)} {}

Script::Script(std::coroutine_handle<> frame, Exchange& exchange)
    : frame_{frame}, exchange_{&exchange} {
  ++scripts_alive;
}

Script::~Script() {
  if (!frame_) return;
  --scripts_alive;
  frame_.destroy();
}

bool Script::go_on() {
  if (!exchange_->has_been_made) {
    is_wrong(
        "A coroutine was called, and its body began to run at once. A Task is lazy: nothing runs\n"
        "until start(). That is decided by what initial_suspend() returns.");
  }
  if (function_ && function_->expired()) {
    is_wrong(
        "A function has been destroyed, and the task that it gave is still running. A lambda's\n"
        "captures are in the lambda, and not in its frame. Keep the function until its task ends.");
  }
  frame_.resume();
  if (!frame_.done()) return true;
  if (exchange_->error) std::rethrow_exception(exchange_->error);
  return false;
}

int Script::alive() {
  return scripts_alive;
}

void not_written(const std::string& declaration) {
  const std::size_t end = std::min(declaration.find('\n'), declaration.size());
  check::fail(declaration.substr(0, end) + " is not written yet." + declaration.substr(end));
}

void is_wrong(const char* explanation) {
  check::fail(explanation);
}

}  // namespace unblock_checks
