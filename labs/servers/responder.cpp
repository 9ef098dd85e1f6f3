// The two slow routes, as tasks.
#include "responder.hpp"

constexpr std::size_t max_queued_computations = 64;
constexpr std::size_t max_queued_records = 1024;

Responder::Responder(Reactor& reactor, const Service& service, LoopExtras extras)
    : service_{service},
      cache_{extras.cache},
      agencies_{service.options, service.max_kept},
      recorder_{reactor, 1, max_queued_records} {
  if (extras.computing_threads > 0) {
    computers_.emplace(reactor, extras.computing_threads, max_queued_computations);
  }
}

Response Responder::respond(const Request& request, int client) {
  auto wanted = route(request);
  if (const auto* work = std::get_if<Search>(&wanted)) {
    return [this, work = *work](Context context, const SendLine& send) {
      return search(context, work, work.is_live ? send : nullptr);
    };
  }
  if (const auto* work = std::get_if<Compute>(&wanted)) {
    return [this, n = work->n, client](Context context, const SendLine&) {
      return compute(context, n, client);
    };
  }
  return std::get<Reply>(std::move(wanted));
}

Task<Reply> Responder::compute(Context context, int n, int client) {
  // While the loop itself computes, no task can notice that the client has left.
  if (!computers_) co_return computed(fibonacci(n, [client] { return !has_left(client); }));
  const auto work = [&] { return fibonacci(n, [&] { return !context.stop.stop_requested(); }); };
  co_return computed(co_await computers_->run(context, work));
}

Task<Reply> Responder::search(Context context, Search wanted, SendLine send) {
  const std::string& topic = wanted.topic;
  std::shared_ptr<const Answer> answer;
  if (cache_ != nullptr) answer = cache_->find(topic, Clock::now());
  if (!answer) {
    Answer fresh = co_await agencies_.search(context, topic, wanted.is_preview, send);
    answer = std::make_shared<Answer>(std::move(fresh));
    if (cache_ != nullptr && answer->failures.empty()) cache_->add(topic, answer, Clock::now());
  } else if (send) {
    LiveReport live{context.reactor, service_.options.listings, send};
    for (std::size_t i = 0; i < answer->sources.size(); ++i) {
      live.add(i, answer->sources[i].articles);
    }
  }
  if (service_.options.history.is_wanted() && !wanted.is_preview) {
    co_await recorder_.run(context, [&] { service_.record(topic, *answer); });
  }
  co_return found(answer->json);
}
