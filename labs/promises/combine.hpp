// One promise out of several. Once its outcome is known, whatever is still pending is cancelled.
#pragma once

#include "net/error.hpp"
#include "promise.hpp"

// Settles as the first of them to settle does. Given no promises, it never settles.
template <class T>
Promise<T> race(Reactor& reactor, const std::vector<Promise<T>>& promises) {
  const Promise<T> first{reactor};
  for (const Promise<T>& promise : promises) {
    promise.when_settled([first](const Promise<T>& done) { first.settle_as(done); });
  }
  return first.finally([promises] {
    for (const Promise<T>& promise : promises) promise.cancel();
  });
}

// The promises themselves, when every one has settled. It never rejects.
template <class T>
auto all_settled(Reactor& reactor, const std::vector<Promise<T>>& promises) {
  const Promise<Nothing> last{reactor};
  const auto missing = std::make_shared<std::size_t>(promises.size());
  if (promises.empty()) last.resolve(Nothing{});
  for (const Promise<T>& promise : promises) {
    promise.when_settled([last, missing](const Promise<T>&) {
      if (--*missing == 0) last.resolve(Nothing{});
    });
  }
  return last.then([promises](Nothing) { return promises; }).finally([promises] {
    for (const Promise<T>& promise : promises) promise.cancel();
  });
}

// Their values, in order; or the first error, as soon as there is one.
template <class T>
Promise<std::vector<T>> all(Reactor& reactor, const std::vector<Promise<T>>& promises) {
  const auto values = all_settled(reactor, promises).then([](const std::vector<Promise<T>>& done) {
    std::vector<T> result;
    result.reserve(done.size());
    for (const Promise<T>& promise : done) result.push_back(promise.value());
    return result;
  });
  const Promise<std::vector<T>> failure{reactor};
  for (const Promise<T>& promise : promises) {
    promise.when_settled([failure](const Promise<T>& done) {
      if (done.error()) failure.reject(done.error());
    });
  }
  return race<std::vector<T>>(reactor, {failure, values});
}

inline Promise<Nothing> delay(Reactor& reactor, Clock::duration duration) {
  Promise<Nothing> promise{reactor};
  const TimerId timer = reactor.after(duration, [promise] { promise.resolve(Nothing{}); });
  promise.on_cancel([&reactor, timer] { reactor.cancel(timer); });
  return promise;
}

template <class T>
Promise<T> with_timeout(Reactor& reactor, Clock::duration timeout, const Promise<T>& work) {
  const auto fail = [timeout](Nothing) -> T { throw net::timeout_error(timeout); };
  return race<T>(reactor, {work, delay(reactor, timeout).then(fail)});
}
