// Wrong on purpose: two loops share a cache, and only the writer takes the lock.
#include <chrono>
#include <iostream>
#include <map>
#include <mutex>
#include <string>
#include <thread>

class Cache {
 public:
  bool has(const std::string& topic) const { return answers_.contains(topic); }  // "It only reads."

  void add(const std::string& topic, const std::string& answer) {
    const std::lock_guard lock{mutex_};
    answers_[topic] = answer;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::string> answers_;
};

int main() {
  Cache cache;
  std::thread other_loop{[&] { cache.add("space", "three articles"); }};
  std::this_thread::sleep_for(std::chrono::milliseconds{100});
  std::cout << (cache.has("space") ? "a hit" : "a miss") << std::endl;
  other_loop.join();
}
