// A connection is reading, working or writing, and watches for only what that needs.
#include "connection.hpp"

#include "routes.hpp"
#include "service.hpp"

Connection::Connection(const Setting& setting, net::Descriptor client)
    : setting_{setting}, reactor_{setting.reactor}, client_{std::move(client)} {
  deadline_ = Clock::now() + setting_.timeout;
  timer_ = reactor_.after(setting_.timeout, [this] { check_deadline(); });
  want(Interest::read);
}

Connection::~Connection() {
  reactor_.unwatch(client_.get());
  reactor_.cancel(timer_);
  reactor_.cancel(wake_);
}

void Connection::on_ready() {
  if (interest_ == Interest::read && !receive_into(input_, client_.get())) return end();
  advance();
}

void Connection::advance() {
  if (state_ == State::reading) {
    const std::optional<Request> request = take_request(input_);
    if (!request) return is_finishing_ ? end() : want(Interest::read);
    begin(*request);
  }
  if (!send_from(output_.bytes, client_.get())) return end();
  if (!output_.bytes.empty()) return want(Interest::write);
  if (state_ == State::working) {
    // It reads only so as to notice if the client leaves.
    return want(input_.size() < max_request_size ? std::optional{Interest::read} : std::nullopt);
  }
  if (state_ == State::writing) return after_reply();
  input_.clear();  // It has sent its last reply, and is draining whatever else the client sends.
  if (is_finishing_) end();
}

void Connection::advance_next_turn() {
  reactor_.cancel(wake_);
  wake_ = reactor_.after({}, [this] { advance(); });
}

void Connection::begin(const Request& request) {
  output_ = {request.manner};
  was_refused_ = request.refusal.has_value();
  Response response = setting_.responder.respond(
      request, client_.get(), [this](const std::string& line) { add_line(line); });
  if (const auto* reply = std::get_if<Reply>(&response)) return set_reply(*reply);
  state_ = State::working;
  work_.emplace(reply_when_done(std::get<Task<Reply>>(std::move(response)))).start();
}

void Connection::add_line(const std::string& line) {
  output_.add_line(line);
  advance_next_turn();  // Not at once, since a send that fails destroys the task that called this.
}

Task<> Connection::reply_when_done(Task<Reply> work) {
  try {
    set_reply(co_await work);
  } catch (const std::exception& error) {
    set_reply(unavailable(error));
  }
  advance_next_turn();  // Not at once, since that destroys this task.
}

void Connection::set_reply(const Reply& reply) {
  if (is_finishing_) output_.manner.keeps_alive = false;
  output_.add_reply(reply);
  state_ = State::writing;
  deadline_ = Clock::now() + setting_.timeout;
}

void Connection::after_reply() {
  work_.reset();
  if ((was_refused_ || output_.is_streamed) && !is_finishing_) {
    ::shutdown(client_.get(), SHUT_WR);  // A close with bytes unread could destroy the reply.
    state_ = State::draining;
    return want(Interest::read);
  }
  if (!output_.manner.keeps_alive) return end();
  state_ = State::reading;
  if (input_.empty()) return is_finishing_ ? end() : want(Interest::read);
  // The next request has come already, but other clients and the stop have their turn first.
  want(std::nullopt);
  advance_next_turn();
}

// With epoll, each change is a system call. A quick request needs none.
void Connection::want(std::optional<Interest> interest) {
  if (std::exchange(interest_, interest) == interest) return;
  interest ? reactor_.watch(client_.get(), *interest, [this] { on_ready(); })
           : reactor_.unwatch(client_.get());
}

// A request only moves the deadline. The timer finds that out when it fires, and sets itself again.
void Connection::check_deadline() {
  const Clock::duration left =
      state_ == State::working ? setting_.timeout : deadline_ - Clock::now();
  if (left <= Clock::duration::zero()) return end();
  timer_ = reactor_.after(left, [this] { check_deadline(); });
}

void Connection::finish_up() {
  is_finishing_ = true;
  on_ready();  // A request that has arrived counts as in hand.
}

void Connection::end() {
  setting_.all.erase(client_.get());
}
