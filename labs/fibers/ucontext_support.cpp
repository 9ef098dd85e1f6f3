// AddressSanitizer must be told of each switch of stacks, which only Boost.Context's slower
// ucontext back end does. Debian's library is built without that, and this is the one function of
// it that is not in the headers.
#include <boost/context/fiber.hpp>

#ifdef BOOST_USE_UCONTEXT
namespace boost::context::detail {

fiber_activation_record*& fiber_activation_record::current() noexcept {
  thread_local fiber_activation_record threads_own;
  thread_local fiber_activation_record* running = &threads_own;
  return running;
}

}  // namespace boost::context::detail
#endif
