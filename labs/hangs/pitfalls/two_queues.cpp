// An editor hands stories to a translator, and collects the translations.
#include "run_for_a_second.hpp"

static Task<> translate(Context context, Queue<int>& stories, Queue<int>& translations) {
  while (true) {
    const int story = co_await stories.pop(context);
    co_await translations.push(context, story);
  }
}

static Task<> edit(Context context, Queue<int>& stories, Queue<int>& translations) {
  for (int story = 0; story < 10; ++story) co_await stories.push(context, story);
  for (int story = 0; story < 10; ++story) co_await translations.pop(context);
  std::cout << "all are translated\n";
}

static Task<> publish(Context context) {
  Queue<int> stories{4};
  Queue<int> translations{4};
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    scope.start([&](const Context& own) { return translate(own, stories, translations); });
    co_await edit(scope.context(), stories, translations);
    scope.request_stop();
  });
}

int main() {
  run_for_a_second(publish);
}
