// The coroutines lab's fetch, with connections that outlast a request.
#include "agencies.hpp"

#include "cancellation/deadline.hpp"
#include "cancellation/scope.hpp"
#include "coroutines/io.hpp"
#include "http/exchange.hpp"
#include "news/feed.hpp"
#include "news/report.hpp"

// After that, something in between may have forgotten the connection without a word.
constexpr std::chrono::seconds longest_idle{30};
constexpr std::chrono::seconds preview_timeout{2};

struct Agencies::Progress {
  std::vector<news::Source> sources;
  news::Report report;
  std::vector<std::string> failures;  // By position; empty for a source that answered.
  std::size_t taken = 0;
  std::optional<LiveReport> live = {};
};

Task<Answer> Agencies::search(std::string topic, bool is_preview, SendLine send) {
  auto timeout = std::chrono::round<Clock::duration>(options_.timeout_or_default());
  if (is_preview) timeout = std::min<Clock::duration>(timeout, preview_timeout);
  const std::vector<news::Source> sources = news::make_sources(options_.listings, topic);
  Progress progress{sources, {topic, sources}, std::vector<std::string>(sources.size())};
  if (send) progress.live.emplace(reactor_, options_.listings, send);
  const Context context{reactor_};
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    for (std::size_t i = 0; i < std::min(sources.size(), options_.max_connections); ++i) {
      scope.start([&](const Context& child) { return work(child, progress, timeout); });
    }
    co_return;
  });

  std::string json;
  progress.report.print_json([&](std::string_view piece) { json += piece; });
  Answer answer{std::move(json), {}, {}};
  for (const news::Source& source : sources) {
    const std::string& failure = progress.failures[source.position];
    if (failure.empty()) answer.sources.push_back({source.name, progress.report.articles(source)});
    if (!failure.empty()) answer.failures.push_back(source.name + ": " + failure);
  }
  co_return answer;
}

Task<> Agencies::work(Context context, Progress& progress, Clock::duration timeout) {
  while (progress.taken < progress.sources.size()) {
    const news::Source& source = progress.sources[progress.taken++];
    const auto download = [&](const Context& limited) { return fetch(limited, source.request); };
    try {
      progress.report.add(source, co_await with_deadline(context, timeout, download));
      if (progress.live) progress.live->add(source.position, progress.report.articles(source));
    } catch (const net::Error& error) {
      progress.report.add(source, error);
      if (progress.live) progress.live->add(source.position, error);
      progress.failures[source.position] = std::string{name_of(error.kind())} + ": " + error.what();
    }
  }
}

static Task<> converse(Context context, net::Descriptor& line, http::Exchange& exchange) {
  AsyncSocket socket{context.reactor, std::move(line)};
  while (!exchange.is_done()) {
    co_await socket.write_all(context, exchange.take_outgoing());
    exchange.received(co_await socket.read(context));
  }
  line = socket.release();
}

Task<news::Articles> Agencies::fetch(Context context, http::Request request) {
  std::optional<http::Exchange> exchange;
  std::optional<Line> line = take_kept(request.url);
  if (line) {
    try {
      co_await converse(context, line->socket, exchange.emplace(request, line->tls));
    } catch (const net::Error&) {
      if (exchange->has_heard()) throw;
      line.reset();  // The agency closed it just as we asked. A GET is safe to send again.
    }
  }
  if (!line) {
    const net::Addresses addresses = co_await addresses_of(context, request.url.server);
    net::Descriptor socket = co_await connect_in_turn(context, addresses);
    line = Line{std::move(socket), http::session_for(request.url)};
    co_await converse(context, line->socket, exchange.emplace(request, line->tls));
  }
  if (exchange->can_keep_connection()) keep(request.url, std::move(*line));
  line.reset();
  if (const auto redirect = exchange->redirect()) co_return co_await fetch(context, *redirect);
  co_return news::read_feed(exchange->take_response());
}

static std::string origin_of(const http::Url& url) {
  return (url.is_https ? "https://" : "http://") + url.authority();
}

std::optional<Agencies::Line> Agencies::take_kept(const http::Url& url) {
  const auto lines = kept_.find(origin_of(url));
  while (lines != kept_.end() && !lines->second.empty()) {
    Line line = std::move(lines->second.back());
    lines->second.pop_back();
    --kept_count_;
    // Nothing is due on an idle connection. Whatever has come is a close, or comes before one.
    char byte = 0;
    const bool is_quiet = ::recv(line.socket.get(), &byte, 1, MSG_PEEK) < 0 && errno == EWOULDBLOCK;
    if (is_quiet && Clock::now() - line.idle_since < longest_idle) return line;
  }
  return std::nullopt;
}

void Agencies::keep(const http::Url& url, Line line) {
  line.idle_since = Clock::now();
  if (kept_count_ == max_kept_) {
    for (auto& [origin, lines] : kept_) {
      kept_count_ -= std::erase_if(
          lines, [&](const Line& old) { return line.idle_since - old.idle_since > longest_idle; });
    }
    std::erase_if(kept_, [](const auto& entry) { return entry.second.empty(); });
  }
  if (kept_count_ == max_kept_) return;
  kept_[origin_of(url)].push_back(std::move(line));
  ++kept_count_;
}
