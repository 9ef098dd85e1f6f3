// An answer, with its types hidden. The files in adapter/ implement this, and the checks use it
// through proxy.hpp. Whatever the answer lacks fails the check that calls for it.
#pragma once

#include <any>
#include <functional>

#include "chat_limits.hpp"
#include "http/message.hpp"
#include "reactor.hpp"
#include "script.hpp"

namespace unblock_checks {

// Ends the check. `what` is a declaration, and `why` may say what it is for.
[[noreturn]] void not_written(const char* what, const char* why = "");
// Ends the check, with that explanation.
[[noreturn]] void is_wrong(const char* explanation);

using AnyContext = std::any;
using AnyWork = std::function<TaskPointer(const AnyContext&)>;

struct AnyTasks {
  virtual TaskPointer perform(Script script, bool gives_item) const = 0;
  virtual bool can_be_copied() const = 0;
  virtual AnyContext context(Reactor& reactor) const = 0;
  virtual std::optional<Item> run_task(Reactor& reactor, TaskPointer task) const = 0;
};
const AnyTasks& tasks();

struct AnyCondition {
  virtual ~AnyCondition() = default;
  virtual TaskPointer wait(const AnyContext& context) = 0;
  virtual void notify_one() = 0;
  virtual void notify_all() = 0;
};

struct AnySocket {
  virtual ~AnySocket() = default;
  virtual int fd() = 0;
  virtual void close() = 0;
  virtual net::Descriptor release() = 0;
  virtual TaskPointer readable(const AnyContext& context) = 0;
  virtual TaskPointer writable(const AnyContext& context) = 0;
  virtual TaskPointer read(const AnyContext& context) = 0;
  virtual TaskPointer write_all(const AnyContext& context, const std::string& bytes) = 0;
  virtual TaskPointer accept(const AnyContext& context) = 0;
};

struct AnyQueue {
  virtual ~AnyQueue() = default;
  virtual TaskPointer push(const AnyContext& context, Item item) = 0;
  virtual TaskPointer pop(const AnyContext& context) = 0;
  virtual bool try_push(Item item) = 0;
  virtual std::optional<Item> try_pop() = 0;
};

struct AnyWaits {
  virtual TaskPointer sleep_for(const AnyContext& context, Clock::duration delay) const = 0;
  virtual std::unique_ptr<AnyCondition> condition() const = 0;
  virtual std::unique_ptr<AnySocket> socket(Reactor& reactor, net::Descriptor owned) const = 0;
  virtual std::unique_ptr<AnyQueue> queue(std::size_t capacity) const = 0;
  virtual TaskPointer run_blocking(const AnyContext& context,
                                   std::function<std::optional<Item>()> work,
                                   bool gives_item) const = 0;
};
const AnyWaits& waits();

struct AnySwitch {
  virtual ~AnySwitch() = default;
  virtual AnyContext context() = 0;
  virtual void request_stop() = 0;
};

struct AnyHostLimit {
  virtual ~AnyHostLimit() = default;
  virtual TaskPointer run(const AnyContext& context, const std::string& host, AnyWork work) = 0;
};

// A `void*` is the answer's Scope.
struct AnyScopes {
  virtual TaskPointer with_scope(const AnyContext& context,
                                 std::function<TaskPointer(void*)> body) const = 0;
  virtual void start(void* scope, AnyWork child) const = 0;
  virtual AnyContext context_of(void* scope) const = 0;
  virtual void request_stop(void* scope) const = 0;

  virtual std::exception_ptr stopped() const = 0;
  virtual bool is_stopped(const std::exception_ptr& error) const = 0;
  virtual bool stop_requested(const AnyContext& context) const = 0;
  virtual void throw_if_stopped(const AnyContext& context) const = 0;
  virtual std::unique_ptr<AnySwitch> stop_switch(const AnyContext& parent) const = 0;
  virtual TaskPointer with_deadline(const AnyContext& context, Clock::duration timeout,
                                    AnyWork work, bool gives_item) const = 0;
  virtual std::unique_ptr<AnyHostLimit> host_limit() const = 0;
};
const AnyScopes& scopes();

struct AnyLaterStages {
  virtual TaskPointer serve_chat(const AnyContext& context, net::Descriptor listener,
                                 const ChatLimits& limits) const = 0;
  virtual TaskPointer fetch_within(const AnyContext& context, const http::Request& request,
                                   Clock::duration timeout) const = 0;
  virtual TaskPointer first_of(const AnyContext& context, AnyWork f, AnyWork g) const = 0;
};
const AnyLaterStages& later_stages();

}  // namespace unblock_checks
