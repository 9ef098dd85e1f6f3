# Every exercise, in the order in which they are met. common/cmake/Exercises.cmake has the function.
add_exercise(1.1 step01_blocking/exercises/1 REPLACES fetch.cpp OF step01_blocking_parts)
add_exercise(1.2 step01_blocking/exercises/2 LIBRARIES step01_blocking_parts)
add_exercise(2.1 step02_nonblocking/exercises/1 REPLACES fetch.cpp OF step02_nonblocking_parts)
add_exercise(2.2 step02_nonblocking/exercises/2 LIBRARIES step02_nonblocking_parts)
add_exercise(2.3 step02_nonblocking/exercises/3 LIBRARIES step02_nonblocking_parts)
add_exercise(3.1 step03_loop/exercises/1 REPLACES loop.cpp OF step03_loop_parts)
add_exercise(3.2 step03_loop/exercises/2 LIBRARIES step03_loop_parts unblock_kernel)
add_exercise(4.1 step04_callbacks/exercises/1 REPLACES fetch.cpp OF step04_callbacks_parts)
add_exercise(4.2 step04_callbacks/exercises/2 LIBRARIES step04_callbacks_parts)
add_exercise(5.1 step05_errors/exercises/1 REPLACES fetch.cpp OF step05_errors_parts)
add_exercise(5.2 step05_errors/exercises/2 LIBRARIES step05_errors_parts)
add_exercise(6.1 step06_reactor/exercises/1
  REPLACES reactor/poll_timeout.cpp OF step06_reactor_parts unblock_reactor)
add_exercise(6.2 step06_reactor/exercises/2 LIBRARIES unblock::reactor unblock_kernel)
add_exercise(loop step06_reactor/exercises/loop LIBRARIES loop_aggregator unblock_kernel
  FORBIDS step06_reactor/reactor step06_reactor/stages)
add_exercise(chat step06_reactor/exercises/chat LIBRARIES unblock::reactor unblock_chat_checks)
add_exercise(runtime labs/runtime/exercise STANDS_ON loop
  LIBRARIES runtime_base unblock_chat_checks runtime_check_options
  FORBIDS labs/runtime/library
  PRECOMPILE <algorithm> <any> <chrono> <coroutine> <deque> <functional> <future> <list> <map>
             <memory> <optional> <set> <string> <thread> <vector>)
add_exercise(pollers labs/pollers/exercise LIBRARIES lab_pollers_parts
  FORBIDS labs/runtime/library labs/pollers/pollers.hpp)
add_exercise(promises labs/promises/exercise LIBRARIES unblock::reactor)
add_exercise(coroutines labs/coroutines/exercise LIBRARIES unblock::runtime unblock_kernel)
add_exercise(cancellation labs/cancellation/exercise LIBRARIES unblock::runtime)
add_exercise(completions labs/completions/exercise LIBRARIES lab_completions_parts
  NEEDS completions)
add_exercise(asio labs/asio/exercise LIBRARIES lab_asio_headers
  PRECOMPILE <utility> <boost/asio/co_spawn.hpp> <boost/asio/redirect_error.hpp>
             <boost/asio/steady_timer.hpp> <boost/asio/use_awaitable.hpp>)
