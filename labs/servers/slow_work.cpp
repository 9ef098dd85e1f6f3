// Three tasks race. The work ends with a reply, and the other two end only if the client has gone.
#include "slow_work.hpp"

#include "service.hpp"

static Task<> notice_leaving(Context context, Stream& client, Readiness& readiness) {
  while (client.input.size() < max_request_size) {
    co_await readiness.readable(context);
    if (!receive_into(client.input, client.fd)) co_return;
  }
  Condition never{"the reply, before it reads more"};
  co_await never.wait(context);
}

static Task<> send_lines(Context context, Stream& client, Readiness& readiness, Condition& added) {
  while (send_from(client.output.bytes, client.fd)) {
    if (client.output.bytes.empty()) {
      co_await added.wait(context);
    } else {
      co_await readiness.writable(context);
    }
  }
}

Task<std::optional<Reply>> work_while_wanted(Context context, Stream& client, Readiness& readiness,
                                             SlowWork work) {
  Condition added{"a line to send"};
  const SendLine add_line = [&](const std::string& line) {
    client.output.add_line(line);
    added.notify_one();
  };
  const auto worker = [&](Context own) { return work(own, add_line); };
  const auto reader = [&](Context own) { return notice_leaving(own, client, readiness); };
  const auto writer = [&](Context own) { return send_lines(own, client, readiness, added); };
  auto results = co_await first_of(context, worker, reader, writer);
  co_return std::move(std::get<0>(results));
}
