// rabbitmq-c's connection. Logging in has only blocking calls, so do that on a helper thread.
#pragma once

#if __has_include(<rabbitmq-c/amqp.h>)
#include <rabbitmq-c/amqp.h>
#else
#include <amqp.h>
#endif

#include <memory>
#include <stdexcept>
#include <string>

// Its message never has the password in it.
struct BrokerError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct BrokerSettings {
  // Throws std::invalid_argument, without quoting the URL.
  void set_url(std::string url);
  std::string dead_queue() const { return queue + ".dead"; }

  std::string host;
  int port = 0;
  std::string user;
  std::string password;
  std::string virtual_host;
  std::string queue = "searches";
  int heartbeat_seconds = 10;
};

inline constexpr amqp_channel_t the_channel = 1;
inline constexpr const char* the_exchange = "unblock";

using AmqpConnection = std::shared_ptr<amqp_connection_state_t_>;

// Logs in, declares the exchange and both queues, and asks for confirms. A consumer is then sent
// one message at a time. Each call waits for five seconds at most.
AmqpConnection open_connection(const BrokerSettings& settings, bool consumes);

// Throws if one of the library's statuses is a failure.
void check_status(int status);
// For a method that closes the channel or the connection.
BrokerError refusal_in(const amqp_method_t& method);

amqp_bytes_t bytes_of(const std::string& text);
std::string text_of(amqp_bytes_t bytes);
