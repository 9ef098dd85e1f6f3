// Frames are read only when the socket is ready, and with a timeout of 0, so reading never blocks.
#include "broker.hpp"

#include <sys/time.h>

#include <span>

Broker::Broker(Reactor& reactor, AmqpConnection connection)
    : reactor_{reactor},
      connection_{std::move(connection)},
      fd_{amqp_get_sockfd(connection_.get())},
      heartbeat_{std::chrono::seconds{amqp_get_heartbeat(connection_.get())}} {
  timer_ = reactor_.every(heartbeat_ / 2, [this] { guarded([this] { beat(); }); });
  reactor_.watch(fd_, Interest::read, [this] {
    last_heard_ = Clock::now();
    guarded([this] { read_frames(); });
  });
  guarded([this] { read_frames(); });  // Some may have come along with the last reply.
}

Broker::~Broker() {
  if (loss_) return;
  reactor_.unwatch(fd_);
  reactor_.cancel(timer_);
  // Closing the channel first makes sure that the last acknowledgement has been dealt with.
  amqp_channel_close(connection_.get(), the_channel, AMQP_REPLY_SUCCESS);
  amqp_connection_close(connection_.get(), AMQP_REPLY_SUCCESS);
}

void Broker::guarded(const Callback& action) {
  try {
    if (!loss_) action();
  } catch (const BrokerError& error) {
    loss_ = error.what();
    reactor_.unwatch(fd_);
    reactor_.cancel(timer_);
    connection_.reset();
  }
  changed_.notify_all();
}

void Broker::check_is_open() const {
  if (loss_) throw BrokerError{*loss_};
}

// Heartbeats go both ways: one timer says that we are alive, and notices if the broker is not.
void Broker::beat() {
  if (Clock::now() - last_heard_ > 2 * heartbeat_) throw BrokerError{"its heartbeats have stopped"};
  amqp_frame_t heartbeat{};
  heartbeat.frame_type = AMQP_FRAME_HEARTBEAT;
  check_status(amqp_send_frame(connection_.get(), &heartbeat));
}

void Broker::read_frames() {
  while (true) {
    amqp_maybe_release_buffers(connection_.get());
    amqp_frame_t frame{};
    timeval no_wait{};
    const int status = amqp_simple_wait_frame_noblock(connection_.get(), &frame, &no_wait);
    if (status == AMQP_STATUS_TIMEOUT) return;
    check_status(status);
    on_frame(frame);
  }
}

static std::int64_t returns_in(const amqp_basic_properties_t& properties) {
  if ((properties._flags & AMQP_BASIC_HEADERS_FLAG) == 0) return 0;
  const amqp_table_t& headers = properties.headers;
  for (const auto& [name, field] : std::span(headers.entries, headers.num_entries)) {
    if (text_of(name) == "x-delivery-count" && field.kind == AMQP_FIELD_KIND_I64)
      return field.value.i64;
  }
  return 0;
}

void Broker::on_frame(const amqp_frame_t& frame) {
  if (frame.frame_type == AMQP_FRAME_METHOD) return on_method(frame.payload.method);
  if (frame.frame_type == AMQP_FRAME_HEADER) {
    arriving_size_ = frame.payload.properties.body_size;
    arriving_.returns =
        returns_in(*static_cast<amqp_basic_properties_t*>(frame.payload.properties.decoded));
  }
  if (frame.frame_type == AMQP_FRAME_BODY) arriving_.body += text_of(frame.payload.body_fragment);
  if (arriving_.body.size() == arriving_size_) deliveries_.push_back(std::exchange(arriving_, {}));
}

void Broker::on_method(const amqp_method_t& method) {
  if (method.id == AMQP_BASIC_DELIVER_METHOD) {
    arriving_.tag = static_cast<amqp_basic_deliver_t*>(method.decoded)->delivery_tag;
  } else if (method.id == AMQP_BASIC_ACK_METHOD) {
    const auto& confirm = *static_cast<amqp_basic_ack_t*>(method.decoded);
    // One confirm may stand for every message up to its number.
    const auto first = unconfirmed_.lower_bound(confirm.multiple != 0 ? 0 : confirm.delivery_tag);
    unconfirmed_.erase(first, unconfirmed_.upper_bound(confirm.delivery_tag));
  } else if (method.id == AMQP_BASIC_NACK_METHOD || method.id == AMQP_BASIC_RETURN_METHOD) {
    throw BrokerError{"it did not take a message"};
  } else if (method.id == AMQP_BASIC_CANCEL_METHOD) {
    throw BrokerError{"the queue has been deleted"};
  } else if (method.id == AMQP_CHANNEL_CLOSE_METHOD || method.id == AMQP_CONNECTION_CLOSE_METHOD) {
    throw refusal_in(method);
  }
}

void Broker::publish(const std::string& queue, const std::string& body, const std::string& reason) {
  amqp_table_entry_t header{amqp_cstring_bytes("x-reason"), {AMQP_FIELD_KIND_UTF8, {}}};
  header.value.value.bytes = bytes_of(reason);
  amqp_basic_properties_t properties{};
  properties._flags =
      AMQP_BASIC_CONTENT_TYPE_FLAG | AMQP_BASIC_DELIVERY_MODE_FLAG | AMQP_BASIC_HEADERS_FLAG;
  properties.content_type = amqp_cstring_bytes("application/json");
  properties.delivery_mode = AMQP_DELIVERY_PERSISTENT;
  properties.headers = {reason.empty() ? 0 : 1, &header};
  constexpr amqp_boolean_t mandatory = 1;  // Or a message that reached no queue is confirmed too.
  guarded([&] {
    check_status(amqp_basic_publish(connection_.get(), the_channel,
                                    amqp_cstring_bytes(the_exchange), bytes_of(queue), mandatory, 0,
                                    &properties, bytes_of(body)));
  });
  check_is_open();
  unconfirmed_.insert(++published_);
}

Task<> Broker::wait_for_confirms(Context context) {
  while (!unconfirmed_.empty()) {
    check_is_open();
    co_await changed_.wait(context);
  }
}

Task<> Broker::confirmed(Context context) {
  const auto wait = [this](Context limited) { return wait_for_confirms(limited); };
  try {
    co_await with_deadline(context, std::chrono::seconds{30}, wait);
  } catch (const net::Error&) {
    throw BrokerError{"it has confirmed nothing for 30 s; it may be short of disk or memory"};
  }
}

Task<Delivery> Broker::next_delivery(Context context) {
  context.throw_if_stopped();
  while (!loss_ && deliveries_.empty()) co_await changed_.wait(context);
  check_is_open();
  Delivery delivery = std::move(deliveries_.front());
  deliveries_.pop_front();
  co_return delivery;
}

void Broker::acknowledge(const Delivery& delivery) {
  guarded([&] { check_status(amqp_basic_ack(connection_.get(), the_channel, delivery.tag, 0)); });
  check_is_open();
}
