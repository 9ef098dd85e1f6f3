// A check's own coroutine. The checks are compiled once, long before there is an answer, so they
// cannot be the answer's Tasks. Instead, each runs inside one: when a script comes to a co_await,
// it hands over what it wants, and adapter/tasks.hpp does the real co_await on its behalf.
#pragma once

#include <coroutine>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "net/descriptor.hpp"
#include "news/article.hpp"

namespace unblock_checks {

// The one kind of value that the checks pass about. It cannot be copied, or made from nothing.
struct Item {
  explicit Item(std::string words) : text{std::move(words)} {}
  explicit Item(net::Descriptor owned) : descriptor{std::move(owned)} {}
  explicit Item(const news::Articles& articles);  // Their titles.

  std::string text;
  net::Descriptor descriptor;
};

// The answer's Task<> or Task<Item>.
class AnyTask {
 public:
  virtual ~AnyTask() = default;

  virtual bool gives_item() const = 0;
  virtual void start() = 0;
  virtual bool is_done() = 0;
  virtual std::optional<Item> result() = 0;
  // A new Task, move-constructed from this one.
  virtual std::unique_ptr<AnyTask> moved() = 0;
};
using TaskPointer = std::unique_ptr<AnyTask>;

// What a suspended script waits for, and then what came of that.
struct Exchange {
  AnyTask* task = nullptr;
  bool is_temporary = false;
  std::coroutine_handle<>* gate_waiter = nullptr;  // If there is no task: see Gate.
  std::optional<Item> item;
  std::exception_ptr error;
  bool has_been_made = false;
};

// Owns a script's frame.
class Script {
 public:
  Script(std::coroutine_handle<> frame, Exchange& exchange);
  Script(Script&& other) noexcept
      : frame_{std::exchange(other.frame_, {})},
        exchange_{other.exchange_},
        function_{std::move(other.function_)} {}
  ~Script();

  // Runs it to its next co_await, and returns true; or to its end, and throws what it threw.
  bool go_on();
  Exchange& exchange() const { return *exchange_; }

  // How many have been made, and not yet destroyed.
  static int alive();
  // While the answer is calling a function of the check's: it expires when that is destroyed.
  static inline std::optional<std::weak_ptr<void>> function_being_called;

 private:
  std::coroutine_handle<> frame_;
  Exchange* exchange_;
  std::optional<std::weak_ptr<void>> function_ = function_being_called;
};

}  // namespace unblock_checks
