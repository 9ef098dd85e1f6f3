// Articles and errors have the same form here as in the whole report.
#include "live_report.hpp"

#include "news/print.hpp"

LiveReport::LiveReport(Reactor& reactor, const std::vector<news::Listing>& listings, SendLine send)
    : reactor_{reactor}, send_{std::move(send)} {
  json::Value names = json::array();
  for (const news::Listing& listing : listings) names.append(listing.name);
  send_(dump(json::object({{"names", names}})));
  // Without these empty lines, a client could not tell a slow agency from a frozen server.
  heartbeat_ = reactor_.every(std::chrono::seconds{1}, [this] { send_(""); });
}

void LiveReport::add(std::size_t position, const news::Articles& articles) {
  json::Value list = json::array();
  for (const news::Article& article : articles) list.append(news::as_json(article));
  send_(dump(json::object({{"position", position}, {"articles", list}})));
}

void LiveReport::add(std::size_t position, const net::Error& error) {
  const json::Value why =
      json::object({{"kind", name_of(error.kind())}, {"message", error.what()}});
  send_(dump(json::object({{"position", position}, {"error", why}})));
}
