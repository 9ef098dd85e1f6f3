// The two slow routes, as tasks.
#include "responder.hpp"

#include "fibonacci.hpp"

constexpr std::size_t max_queued_computations = 64;
constexpr std::size_t max_queued_records = 1024;

Responder::Responder(Reactor& reactor, const Service& service, LoopExtras extras)
    : reactor_{reactor},
      service_{service},
      extras_{extras},
      agencies_{reactor, service.options, service.max_kept},
      computers_{reactor, extras.computing_threads, max_queued_computations},
      recorder_{reactor, 1, max_queued_records} {}

Response Responder::respond(const Request& request, int client, const SendLine& send) {
  auto wanted = route(request);
  if (const auto* work = std::get_if<Search>(&wanted))
    return search(*work, work->is_live ? send : nullptr);
  if (const auto* work = std::get_if<Compute>(&wanted)) return compute(work->n, client);
  return std::get<Reply>(std::move(wanted));
}

Task<Reply> Responder::compute(int n, int client) {
  if (extras_.computing_threads == 0) {
    co_return computed(fibonacci(n, [client] { return !has_left(client); }));
  }
  const auto result = std::make_shared<long>();
  const ThreadPool::Work work = [n, result](const std::atomic<bool>& is_wanted) {
    *result = fibonacci(n, [&] { return is_wanted.load(); });
  };
  co_await computers_.run(work);
  co_return computed(*result);
}

Task<Reply> Responder::search(Search wanted, SendLine send) {
  const std::string& topic = wanted.topic;
  Cache* const cache = extras_.cache;
  std::shared_ptr<const Answer> answer =
      cache != nullptr ? cache->find(topic, Clock::now()) : nullptr;
  if (!answer) {
    answer = std::make_shared<Answer>(co_await agencies_.search(topic, wanted.is_preview, send));
    if (cache != nullptr && answer->failures.empty()) cache->add(topic, answer, Clock::now());
  } else if (send) {
    LiveReport live{reactor_, service_.options.listings, send};
    for (std::size_t i = 0; i < answer->sources.size(); ++i)
      live.add(i, answer->sources[i].articles);
  }
  if (service_.options.history.is_wanted() && !wanted.is_preview) {
    const ThreadPool::Work work = [&service = service_, topic, answer](const std::atomic<bool>&) {
      service.record(topic, *answer);
    };
    co_await recorder_.run(work);
  }
  co_return found(answer->json);
}
