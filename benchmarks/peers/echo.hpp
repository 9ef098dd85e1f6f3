// Socket pairs, each for a task that sends a message again and again, and one that sends it back.
#pragma once

#include <string_view>
#include <utility>

#include "peers/chain.hpp"

namespace bench {

class Echo {
 public:
  explicit Echo(std::size_t count) {
    while (message_.size() < 64) message_ += static_cast<char>('0' + message_.size());
    while (pairs.size() < count) pairs.push_back(socket_pair());
  }

  const std::string& message() const { return message_; }
  // For each pair, so that there are 20,000 round trips in all.
  std::size_t trips() const { return 20'000 / pairs.size(); }
  std::size_t bytes() const { return trips() * message_.size(); }

  // Checks that these are the message's bytes from `offset` on, and returns how many they are.
  std::size_t hear(std::size_t offset, std::string_view part) {
    if (part.empty() || message_.compare(offset, part.size(), part) != 0) {
      throw std::runtime_error{"the echo is not what was sent"};
    }
    heard_ += part.size();
    return part.size();
  }
  // Times `run`, which returns when all the trips have been made. It works on copies of the
  // descriptors, so that taking the connections down is not timed.
  Seconds time(const std::function<void()>& run) const {
    const Seconds taken = time_of(run);
    require(heard_ == pairs.size() * bytes(), "some trips were not made");
    return taken;
  }

  std::vector<std::pair<net::Descriptor, net::Descriptor>> pairs;

 private:
  std::string message_;
  std::size_t heard_ = 0;
};

}  // namespace bench
