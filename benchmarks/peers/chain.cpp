// Every read and write is checked, and so is the count at the end.
#include "peers/chain.hpp"

#include <sys/socket.h>

#include <array>

std::pair<net::Descriptor, net::Descriptor> bench::socket_pair() {
  std::array<int, 2> ends{};
  require(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0, "too few descriptors");
  return {net::Descriptor{ends[0]}, net::Descriptor{ends[1]}};
}

Chain::Chain(std::size_t pairs, std::size_t at_once, std::size_t hops, Shape shape)
    : shape_{shape}, at_once_{at_once}, hops_{hops} {
  for (std::size_t i = 0; i < pairs; ++i) {
    auto [reader, other_end] = bench::socket_pair();
    readers_.push_back(std::move(reader));
    (shape == Shape::echo ? readers_ : writers_).push_back(std::move(other_end));
  }
}

bench::Seconds Chain::time(const std::function<void()>& run) {
  for (std::size_t i = 0; i < at_once_; ++i) put(i * size() / at_once_);
  const bench::Seconds taken = bench::time_of(run);
  bench::require(read_ == hops_, "some hops were not made");
  return taken * 10'000 / hops_;
}

bool Chain::take(std::size_t link) const {
  char byte = 0;
  return ::recv(fd(link), &byte, 1, MSG_DONTWAIT) == 1;
}

bool Chain::pass_on(std::size_t link) {
  if (written_ < hops_) put(shape_ == Shape::echo ? link ^ 1 : (link + 1) % size());
  return ++read_ == hops_;
}

void Chain::put(std::size_t link) {
  const int other_end = shape_ == Shape::echo ? fd(link ^ 1) : writers_[link].get();
  if (::send(other_end, "!", 1, MSG_DONTWAIT) != 1) throw std::runtime_error{"send failed"};
  ++written_;
}
