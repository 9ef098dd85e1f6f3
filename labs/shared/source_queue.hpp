// The sources of a search, from which a few workers each take one after another.
#pragma once

#include <algorithm>
#include <atomic>
#include <span>

#include "app/search.hpp"

class SourceQueue {
 public:
  SourceQueue(std::span<const news::Source> sources, std::size_t max_connections)
      : sources_{sources}, workers_{std::min(max_connections, sources.size())} {}
  explicit SourceQueue(const app::Search& search)
      : SourceQueue{search.sources(), search.max_connections()} {}

  // How many workers to start. Each has one source in hand, so that is the limit on connections.
  std::size_t workers() const { return workers_; }

  // The next source that nobody has taken, or null. Any thread may call it.
  const news::Source* take() {
    const std::size_t position = taken_++;
    if (position >= sources_.size()) return nullptr;
    trace::turn_to(sources_[position].request.lane);
    return &sources_[position];
  }

 private:
  std::span<const news::Source> sources_;
  std::size_t workers_;
  std::atomic<std::size_t> taken_ = 0;
};
