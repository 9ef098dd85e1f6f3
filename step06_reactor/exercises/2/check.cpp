// The checks of exercise 6.2. They bring their own fetch(), and run on the pretend kernel's clock.
#include <map>

#include "exercise/calls.hpp"
#include "kernel/kernel.hpp"
#include "task.hpp"

using namespace std::chrono_literals;
using net::ErrorKind;

namespace {

std::string in_ms(Clock::duration time) {
  return std::to_string(time / 1ms) + " ms";
}

// It fails in each of these ways in turn, and then answers.
struct Agency {
  std::vector<ErrorKind> failures;
  Retry retry;
  std::size_t attempts = 0;
  Clock::time_point last_end = Clock::now();
};

std::map<std::string, Agency> agencies;  // By host.

void expect_pause(const std::string& before, const Agency& agency, Clock::duration wanted) {
  const Clock::duration pause = Clock::now() - agency.last_end;
  expect(pause >= wanted && pause <= wanted + 20ms,
         "The reactor's clock moved by " + in_ms(pause) + " before " + before +
             ", and the pause should be " + in_ms(wanted) + ".");
}

struct Retries {
  void start(const std::string& host, const std::vector<ErrorKind>& failures, Retry retry) {
    agencies[host] = {failures, retry};
    calls.start(reactor, [&] {
      fetch_with_retry(reactor, {http::Url::parse("http://" + host + "/")}, retry, calls.on_done(),
                       calls.on_error());
    });
  }

  unblock_checks::Kernel kernel{unblock_checks::Narration::none};
  Reactor reactor;
  Calls calls;
};

std::string outcome(const std::vector<ErrorKind>& failures, int attempts) {
  Retries retries;
  retries.start("aurora", failures, {attempts, 200ms, 3s});
  const std::string calls = retries.calls.run(retries.reactor);
  expect_pause("it ended", agencies["aurora"], 0ms);
  return calls + ", attempts: " + std::to_string(agencies["aurora"].attempts);
}

}  // namespace

void fetch(Reactor& reactor, const http::Request& request, Clock::duration timeout,
           const OnDone& on_done, const OnError& on_error) {
  const std::string host = request.url.server.host;
  expect(agencies.contains(host), "It fetched something other than the request.");
  Agency& agency = agencies[host];
  const std::size_t before = agency.attempts++;
  const std::string attempt = "attempt " + std::to_string(agency.attempts);
  expect(std::ssize(agency.failures) + 1 >= static_cast<int>(agency.attempts) &&
             static_cast<int>(before) < agency.retry.attempts,
         "It began " + attempt + ", which is one too many.");
  expect_pause(attempt, agency, before == 0 ? 0ms : agency.retry.pause * (1 << (before - 1)));
  expect_same("The timeout of " + attempt, in_ms(timeout), in_ms(agency.retry.timeout));

  const bool fails = before < agency.failures.size();
  const bool is_silent = fails && agency.failures[before] == ErrorKind::timeout;
  reactor.after(is_silent ? timeout : 70ms, [=, &agency] {
    agency.last_end = Clock::now();
    check::tell(host + ", " + attempt + ": " +
                std::string{fails ? name_of(agency.failures[before]) : "an answer"});
    if (fails) return on_error({agency.failures[before], "it failed"});
    news::Articles articles(1);
    articles[0].title = host;
    on_done(articles);
  });
}

CHECK(ReportsAFirstAnswerAsItIs) {
  expect_same("The outcome", outcome({}, 3), "on_done aurora, attempts: 1");
}

CHECK(TriesAgainAfterAFailedConnectionAndAfterATimeout) {
  expect_same("The outcome", outcome({ErrorKind::connection}, 5), "on_done aurora, attempts: 2");
  expect_same("The outcome", outcome({ErrorKind::timeout}, 2), "on_done aurora, attempts: 2");
}

CHECK(DoublesThePauseAndReportsTheLastError) {
  std::vector<ErrorKind> failures(7, ErrorKind::connection);
  failures.push_back(ErrorKind::timeout);
  expect_same("The outcome", outcome(failures, 8), "on_error timeout, attempts: 8");
}

CHECK(MakesOneAttemptIfOnlyOneIsAllowed) {
  expect_same("The outcome", outcome({ErrorKind::connection}, 1),
              "on_error connection, attempts: 1");
}

CHECK(DoesNotRetryWhatWillNotPass) {
  for (const ErrorKind kind : {ErrorKind::status, ErrorKind::lookup, ErrorKind::tls,
                               ErrorKind::protocol, ErrorKind::limit, ErrorKind::feed}) {
    const std::string call = "on_error " + std::string{name_of(kind)};
    expect_same("The outcome", outcome({kind}, 5), call + ", attempts: 1");
    expect_same("The outcome", outcome({ErrorKind::timeout, kind}, 5), call + ", attempts: 2");
  }
}

CHECK(LetsAnotherFetchGoOnDuringAPause) {
  Retries retries;
  retries.start("aurora", {ErrorKind::connection}, {2, 1500ms, 3s});
  retries.start("beacon", {ErrorKind::connection, ErrorKind::connection}, {3, 100ms, 1s});
  expect_same("The calls", retries.calls.run(retries.reactor), "on_done beacon, on_done aurora");
}

CHECK(LetsWhatEitherCallbackThrowsComeOutOfRun) {
  for (const bool fails : {false, true}) {
    Retries retries;
    const Retry retry{2, 200ms, 3s};
    agencies["aurora"] = {std::vector(fails ? 2 : 1, ErrorKind::connection), retry};
    fetch_with_retry(retries.reactor, {http::Url::parse("http://aurora/")}, retry,
                     retries.calls.throwing("on_done"), retries.calls.throwing("on_error"));
    expect_same("What happened", retries.calls.run(retries.reactor),
                fails ? "on_error throws, run() threw it" : "on_done throws, run() threw it");
  }
  check::pass();
}
