// Lets the adapter name what the answer has not yet declared. The compiler looks for `::Context`
// among the global names first, and follows the using-directive only if it is not there.
#pragma once

// NOLINTBEGIN(bugprone-forward-declaration-namespace): the same names, on purpose.
namespace unwritten {

template <class T = void>
class Task;
struct Context;
class Condition;
class AsyncSocket;
class Scope;
struct Stopped;
class StopSwitch;
template <class T>
class Queue;
class HostLimit;

void sleep_for();
void run_task();
void with_scope();
void with_deadline();
void run_blocking();
void serve_chat();
void fetch_within();
void first_of();

}  // namespace unwritten
// NOLINTEND(bugprone-forward-declaration-namespace)

using namespace unwritten;

namespace unblock_checks {

template <class T, class>
struct First {
  using Type = T;
};
// T, in a form that the compiler cannot look into until a template is given its `Later`. So a
// member which is missing is found out by `requires`, and is no error.
template <class T, class Later>
using Deferred = typename First<T, Later>::Type;

template <class T>
concept is_written = requires { sizeof(T); };

}  // namespace unblock_checks

#define LATER(...) Deferred<__VA_ARGS__, Later>

// The value of the expression, as a Result, if the answer has all that it needs. If not, it is no
// error to the compiler, and the check that comes to it says that the declaration is not written.
#define IF_WRITTEN(Result, declaration, ...)                        \
  [&]<class Later = void>()->Result {                               \
    if constexpr (requires { static_cast<Result>(__VA_ARGS__); }) { \
      return static_cast<Result>(__VA_ARGS__);                      \
    } else {                                                        \
      not_written(declaration);                                     \
    }                                                               \
  }                                                                 \
  ()

// For that expression: the answer's object behind this proxy, and its Context behind `context`.
#define REAL(...) (*static_cast<LATER(__VA_ARGS__)*>(std::to_address(real_)))
#define REAL_CONTEXT real_context<Later>(context)
