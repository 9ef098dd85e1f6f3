// An open connection to RabbitMQ, on the reactor. Once it is lost, its calls throw BrokerError.
#pragma once

#include <deque>
#include <set>

#include "amqp_connection.hpp"
#include "shared/tasks.hpp"

struct Delivery {
  std::uint64_t tag = 0;
  std::string body;
  std::int64_t returns = 0;  // How often it has gone back unacknowledged, if its queue counts that.
};

class Broker {
 public:
  Broker(Reactor& reactor, AmqpConnection connection);
  // Says goodbye, unless it is lost. What has not been acknowledged goes back in the queue.
  ~Broker();

  // A persistent JSON message. A reason, if there is one, goes in the header x-reason.
  void publish(const std::string& queue, const std::string& body, const std::string& reason = "");
  // Waits until the broker has taken responsibility for all that has been published.
  Task<> confirmed(Context context);

  Task<Delivery> next_delivery(Context context);
  void acknowledge(const Delivery& delivery);

 private:
  void read_frames();
  void on_frame(const amqp_frame_t& frame);
  void on_method(const amqp_method_t& method);
  void beat();
  void guarded(const Callback& action);
  void check_is_open() const;
  Task<> wait_for_confirms(Context context);

  Reactor& reactor_;
  AmqpConnection connection_;
  Condition changed_{"the broker"};  // By a delivery, a confirm, or the loss of the connection.
  int fd_;
  Clock::duration heartbeat_;
  Clock::time_point last_heard_ = Clock::now();
  TimerId timer_;
  std::optional<std::string> loss_;

  std::uint64_t published_ = 0;
  std::set<std::uint64_t> unconfirmed_;
  Delivery arriving_;  // A message comes as a method, a header, and then its body in pieces.
  std::uint64_t arriving_size_ = 0;
  std::deque<Delivery> deliveries_;
};
