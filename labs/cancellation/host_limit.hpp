// Politeness: at most six fetches at a time from any one host, as browsers keep to.
#pragma once

#include <map>
#include <string>

#include "queue.hpp"

class HostLimit {
 public:
  template <class Work>
  std::invoke_result_t<Work, Context> run(Context context, std::string host, Work work) {
    Queue<bool>& busy = hosts_.try_emplace(host, 6).first->second;
    co_await busy.push(context, true);
    const AtExit make_room{[&] { busy.try_pop(); }};
    co_return co_await work(context);
  }

 private:
  std::map<std::string, Queue<bool>> hosts_;  // An item for each fetch that is under way.
};
