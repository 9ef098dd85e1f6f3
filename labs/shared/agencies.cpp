// The coroutines lab's fetch, with connections that outlast a request.
#include "agencies.hpp"

#include "for_each_source.hpp"
#include "http/exchange.hpp"
#include "news/feed.hpp"
#include "news/report.hpp"
#include "runtime/lookup.hpp"

// After that, something in between may have forgotten the connection without a word.
constexpr std::chrono::seconds longest_idle{30};
constexpr std::chrono::seconds preview_timeout{2};

Task<Answer> Agencies::search(Context context, std::string topic, bool is_preview, SendLine send) {
  auto timeout = std::chrono::round<Clock::duration>(options_.timeout_or_default());
  if (is_preview) timeout = std::min<Clock::duration>(timeout, preview_timeout);
  const std::vector<news::Source> sources = news::make_sources(options_.listings, topic);
  news::Report report{topic, sources};
  std::vector<std::string> failures(sources.size());  // Empty for a source that answered.
  std::optional<LiveReport> live;
  if (send) live.emplace(context.reactor, options_.listings, send);

  const auto ask = [&](Context worker, const news::Source& source) -> Task<> {
    const auto download = [&](Context limited) { return fetch(limited, source.request); };
    try {
      report.add(source, co_await with_deadline(worker, timeout, download));
      if (live) live->add(source.position, report.articles(source));
    } catch (const net::Error& error) {
      report.add(source, error);
      if (live) live->add(source.position, error);
      failures[source.position] = std::string{name_of(error.kind())} + ": " + error.what();
    }
  };
  SourceQueue queue{sources, options_.max_connections};
  co_await for_each_source(context, queue, ask);

  Answer answer;
  report.print_json([&](std::string_view piece) { answer.json += piece; });
  for (const news::Source& source : sources) {
    if (failures[source.position].empty()) {
      answer.sources.push_back({source.name, report.articles(source)});
    } else {
      answer.failures.push_back(source.name + ": " + failures[source.position]);
    }
  }
  co_return answer;
}

static Task<> converse(Context context, net::Descriptor& descriptor, http::Exchange& exchange) {
  AsyncSocket socket{context.reactor, std::move(descriptor)};
  while (!exchange.is_done()) {
    co_await socket.write_all(context, exchange.take_outgoing());
    exchange.received(co_await socket.read(context));
  }
  descriptor = socket.release();
}

Task<news::Articles> Agencies::fetch(Context context, http::Request request) {
  context.throw_if_stopped();
  std::optional<http::Exchange> exchange;
  std::optional<Connection> connection = take_kept(request.url);
  if (connection) {
    try {
      co_await converse(context, connection->socket, exchange.emplace(request, connection->tls));
    } catch (const net::Error&) {
      if (exchange->has_heard()) throw;
      connection.reset();  // The agency closed it just as we asked. A GET is safe to send again.
    }
  }
  if (!connection) {
    const net::Addresses addresses = co_await addresses_of(context, request.url.server);
    net::Descriptor socket = co_await connect_tcp(context, addresses);
    connection = Connection{std::move(socket), http::session_for(request.url)};
    co_await converse(context, connection->socket, exchange.emplace(request, connection->tls));
  }
  if (exchange->can_keep_connection()) keep(request.url, std::move(*connection));
  connection.reset();
  if (const auto redirect = exchange->redirect()) co_return co_await fetch(context, *redirect);
  co_return news::read_feed(exchange->take_response());
}

static std::string origin_of(const http::Url& url) {
  return (url.is_https ? "https://" : "http://") + url.authority();
}

std::optional<Agencies::Connection> Agencies::take_kept(const http::Url& url) {
  const auto idle = kept_.find(origin_of(url));
  while (idle != kept_.end() && !idle->second.empty()) {
    Connection connection = std::move(idle->second.back());
    idle->second.pop_back();
    --kept_count_;
    // Nothing is due on an idle connection. Whatever has come is a close, or comes before one.
    char byte = 0;
    const bool is_quiet =
        ::recv(connection.socket.get(), &byte, 1, MSG_PEEK) < 0 && errno == EWOULDBLOCK;
    if (is_quiet && Clock::now() - connection.idle_since < longest_idle) return connection;
  }
  return std::nullopt;
}

void Agencies::keep(const http::Url& url, Connection connection) {
  connection.idle_since = Clock::now();
  if (kept_count_ == max_kept_) {
    for (auto& [origin, idle] : kept_) {
      kept_count_ -= std::erase_if(idle, [&](const Connection& old) {
        return connection.idle_since - old.idle_since > longest_idle;
      });
    }
    std::erase_if(kept_, [](const auto& entry) { return entry.second.empty(); });
  }
  if (kept_count_ == max_kept_) return;
  kept_[origin_of(url)].push_back(std::move(connection));
  ++kept_count_;
}
