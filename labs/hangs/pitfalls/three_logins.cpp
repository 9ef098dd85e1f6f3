// Three tasks share an account. Whichever needs it first is to log in.
#include "run_for_a_second.hpp"

struct Account {
  bool is_logged_in = false;
};

static Task<> log_in(Context context) {
  std::cout << "logging in\n";
  co_await sleep_for(context, 10ms);
}

static Task<> use(Context context, Account& account) {
  if (!account.is_logged_in) {
    co_await log_in(context);
    account.is_logged_in = true;
  }
}

static Task<> search(Context context) {
  Account account;
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    for (int i = 0; i < 3; ++i) scope.start([&](const Context& own) { return use(own, account); });
    co_return;
  });
}

int main() {
  run_for_a_second(search);
}
