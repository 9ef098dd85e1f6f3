// Two pages are printed on a pool of two threads. Each needs a font, which is loaded there too.
#include <latch>

#include "run_for_a_second.hpp"

static Task<> print_page(Context context, ThreadPool& pool, std::latch& font) {
  co_await pool.run(context, [&] { font.wait(); });
  std::cout << "a page is printed\n";
}

static Task<> load_font(Context context, ThreadPool& pool, std::latch& font) {
  co_await pool.run(context, [&] { font.count_down(); });
}

static Task<> print_paper(Context context) {
  ThreadPool pool{context.reactor, 2};
  std::latch font{1};
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    scope.start([&](const Context& own) { return print_page(own, pool, font); });
    scope.start([&](const Context& own) { return print_page(own, pool, font); });
    scope.start([&](const Context& own) { return load_font(own, pool, font); });
    co_return;
  });
}

int main() {
  run_for_a_second(print_paper);
}
