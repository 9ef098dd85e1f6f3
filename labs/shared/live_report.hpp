// A search told while it happens, as lines of JSON: first who is asked, and then each answer.
#pragma once

#include "net/error.hpp"
#include "news/article.hpp"
#include "news/source.hpp"
#include "reactor.hpp"

// It is given a line without its end, and must not wait.
using SendLine = std::function<void(const std::string&)>;

class LiveReport {
 public:
  LiveReport(Reactor& reactor, const std::vector<news::Listing>& listings, SendLine send);
  LiveReport(LiveReport&&) = delete;
  ~LiveReport() { reactor_.cancel(heartbeat_); }

  void add(std::size_t position, const news::Articles& articles);
  void add(std::size_t position, const net::Error& error);

 private:
  Reactor& reactor_;
  SendLine send_;
  TimerId heartbeat_;
};
