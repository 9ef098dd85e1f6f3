// The answer's serve_chat, fetch_within and first_of, for the checks.
#pragma once

#include <tuple>

#include "scopes.hpp"

namespace unblock_checks {

// Gives the work's item as a type of another kind.
template <class Later>
struct BoxedWork {
  RealTask<std::unique_ptr<Item>, Later> operator()(RealContext<Later> context) {
    Item item = co_await work(context);
    co_return std::make_unique<Item>(std::move(item));
  }

  Work<Item, Later> work;
};

template <class Later>
RealTask<Item, Later> both_in_words(auto race) {
  const auto both = co_await race;
  const auto& [a, b] = both;
  const std::string words = (a ? a->text : "nothing") + " and " + (b ? (*b)->text : "nothing");
  co_return Item{words};
}

template <class Later>
struct LaterStages final : AnyLaterStages {
  using Context = RealContext<Later>;

  TaskPointer serve_chat(const AnyContext& context, net::Descriptor listener,
                         const ChatLimits& limits) const override {
    if constexpr (requires(Context given) {
                    requires is_task_of<decltype(::serve_chat(given, net::Descriptor{}, limits)),
                                        void>;
                  }) {
      return hide(
          ::serve_chat(real_context<Later>(context), std::move(listener), ChatLimits{limits}));
    }
    not_written("Task<> serve_chat(Context context, net::Descriptor listener, ChatLimits limits)");
  }

  TaskPointer fetch_within(const AnyContext& context, const http::Request& request,
                           Clock::duration timeout) const override {
    if constexpr (requires(Context given) {
                    requires is_task_of<decltype(::fetch_within(given, request, timeout)),
                                        news::Articles>;
                  }) {
      return hide(as_item(::fetch_within(real_context<Later>(context), http::Request{request},
                                         Clock::duration{timeout})));
    }
    not_written(
        "Task<news::Articles> fetch_within(Context context, http::Request request,\n"
        "Clock::duration timeout)");
  }

  TaskPointer first_of(const AnyContext& context, AnyWork f, AnyWork g) const override {
    if constexpr (requires(Context given, Work<Item, Later> one, BoxedWork<Later> other) {
                    requires has_context<Later>;
                    std::get<1>(::first_of(given, std::move(one), std::move(other)).result())
                        .has_value();
                  }) {
      return hide(both_in_words<Later>(
          ::first_of(real_context<Later>(context), Work<Item, Later>{std::move(f)},
                     BoxedWork<Later>{Work<Item, Later>{std::move(g)}})));
    }
    not_written("template <class F, class G> first_of(Context context, F f, G g)",
                "It gives a Task of a std::tuple or a std::pair, of two std::optionals.");
  }
};

// NOLINTNEXTLINE(misc-definitions-in-headers): a program has one answer, so this is included once.
const AnyLaterStages& later_stages() {
  static const LaterStages<void> adapter;
  return adapter;
}

}  // namespace unblock_checks
