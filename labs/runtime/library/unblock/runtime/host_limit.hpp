// Politeness: at most six fetches at a time from any one host, as browsers keep to.
#pragma once

#include <map>
#include <string>

#include "semaphore.hpp"

namespace unblock {

class HostLimit {
 public:
  template <class Work>
  std::invoke_result_t<Work&, Context> run(Context context, std::string host, Work work) {
    const auto entry = hosts_.try_emplace(std::move(host)).first;
    Host& state = entry->second;
    ++state.calls;
    const AtExit forget_if_idle{[&] {
      if (--state.calls == 0) hosts_.erase(entry);
    }};
    co_await state.permits.acquire(context);
    const AtExit release{[&] { state.permits.release(); }};
    co_return co_await work(context);
  }

  // Those that have a call, whether under way or waiting.
  std::size_t busy_hosts() const { return hosts_.size(); }

 private:
  struct Host {
    Semaphore permits{6, "its turn at a host"};
    std::size_t calls = 0;
  };

  std::map<std::string, Host> hosts_;
};

}  // namespace unblock
