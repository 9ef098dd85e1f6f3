// Whole searches, for programs that make many: the service, and the job queue's workers.
#pragma once

#include <deque>
#include <map>

#include "app/options.hpp"
#include "history/reader.hpp"
#include "http/tls_session.hpp"
#include "live_report.hpp"
#include "tasks.hpp"

struct Answer {
  std::string json;                              // As the aggregator's --json prints it.
  std::vector<history::RecordedSource> sources;  // Those that answered.
  std::vector<std::string> failures;             // The others, as "NAME: KIND: CAUSE".
};

class Agencies {
 public:
  // Keeps up to `max_kept` idle connections open, for later searches.
  Agencies(const app::Options& options, std::size_t max_kept)
      : options_{options}, max_kept_{max_kept} {}

  // Asks them all at the same time. One that fails does not fail the rest.
  // A preview gives each two seconds at most. `send`, if there is one, gets a LiveReport's lines.
  Task<Answer> search(Context context, std::string topic, bool is_preview = false,
                      SendLine send = {});

 private:
  struct Connection {
    net::Descriptor socket;
    std::shared_ptr<http::TlsSession> tls;  // Null for http.
    Clock::time_point idle_since = {};
  };

  Task<news::Articles> fetch(Context context, http::Request request);
  std::optional<Connection> take_kept(const http::Url& url);
  void keep(const http::Url& url, Connection connection);

  const app::Options& options_;
  std::size_t max_kept_;
  std::size_t kept_count_ = 0;
  std::map<std::string, std::deque<Connection>> kept_;  // By origin, with the newest last.
};
