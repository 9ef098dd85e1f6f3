// A thread for each connection, as in MySQL.
#include <condition_variable>
#include <mutex>
#include <thread>

#include "blocking.hpp"
#include "models.hpp"

namespace {

class ThreadCount {
 public:
  void change_by(int change) {
    const std::lock_guard lock{mutex_};
    count_ += change;
    changed_.notify_one();
  }

  void wait_until_below(std::size_t limit) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return count_ < limit; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t count_ = 0;
};

}  // namespace

void serve_threads(const Service& service) {
  ThreadCount threads;
  while (true) {
    threads.wait_until_below(service.workers);
    net::Descriptor client = wait_for_client(service);
    if (!client.is_open()) break;
    threads.change_by(+1);
    try {
      std::thread{[&, client = std::move(client)] {
        serve_client(service, client);
        threads.change_by(-1);
      }}.detach();
    } catch (const std::system_error&) {
      threads.change_by(-1);  // The system has no room for one, and this client is turned away.
    }
  }
  threads.wait_until_below(1);
}
