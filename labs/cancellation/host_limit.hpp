// Politeness: at most six fetches at a time from any one host, as browsers keep to.
#pragma once

#include <map>

#include "coroutines/io.hpp"
#include "queue.hpp"

class HostLimit {
 public:
  Task<news::Articles> fetch(Context context, http::Request request) {
    Queue<bool>& busy = hosts_.try_emplace(request.url.server.host, 6).first->second;
    co_await busy.push(context, true);
    const AtExit make_room{[&] { busy.try_pop(); }};
    co_return co_await ::fetch(context, request);
  }

 private:
  std::map<std::string, Queue<bool>> hosts_;  // An item for each fetch that is under way.
};
