// Declaring what exists already changes nothing, so every client declares all that it needs.
#include "amqp_connection.hpp"

#if __has_include(<rabbitmq-c/tcp_socket.h>)
#include <rabbitmq-c/tcp_socket.h>
#else
#include <amqp_tcp_socket.h>
#endif
#include <sys/time.h>

#include <cstring>

#include "app/command_line.hpp"

constexpr amqp_boolean_t durable = 1;

void BrokerSettings::set_url(std::string url) {
  if (!url.starts_with("amqp://")) throw std::invalid_argument{"the URL must begin with amqp://"};
  app::check_password_is_encoded(url);
  amqp_connection_info parts{};
  if (amqp_parse_url(url.data(), &parts) != AMQP_STATUS_OK) {
    throw std::invalid_argument{"the URL is not of the form amqp://USER:PASSWORD@HOST:PORT/VHOST"};
  }
  host = parts.host;
  port = parts.port;
  user = parts.user;
  password = parts.password;
  virtual_host = *parts.vhost == '\0' ? "/" : parts.vhost;
}

amqp_bytes_t bytes_of(const std::string& text) {
  return {text.size(), const_cast<char*>(text.data())};
}

std::string text_of(amqp_bytes_t bytes) {
  return {static_cast<const char*>(bytes.bytes), bytes.len};
}

void check_status(int status) {
  if (status < 0) throw BrokerError{amqp_error_string2(status)};
}

BrokerError refusal_in(const amqp_method_t& method) {
  return BrokerError{
      text_of(method.id == AMQP_CHANNEL_CLOSE_METHOD
                  ? static_cast<amqp_channel_close_t*>(method.decoded)->reply_text
                  : static_cast<amqp_connection_close_t*>(method.decoded)->reply_text)};
}

static void check(const amqp_rpc_reply_t& reply) {
  if (reply.reply_type == AMQP_RESPONSE_SERVER_EXCEPTION) throw refusal_in(reply.reply);
  if (reply.reply_type != AMQP_RESPONSE_NORMAL) check_status(reply.library_error);
}

// A queue of another kind, or with limits, will do if it is durable. The broker checks that first.
static bool differs_only_in_arguments(const amqp_rpc_reply_t& reply) {
  return reply.reply_type == AMQP_RESPONSE_SERVER_EXCEPTION &&
         std::strstr(refusal_in(reply.reply).what(), "inequivalent arg 'x-") != nullptr;
}

// It asks for no kind of queue. That choice is the broker's, and cannot be changed afterwards.
static void declare_queue(amqp_connection_state_t state, const std::string& queue) {
  amqp_queue_declare(state, the_channel, bytes_of(queue), 0, durable, 0, 0, amqp_empty_table);
  if (differs_only_in_arguments(amqp_get_rpc_reply(state))) {
    amqp_channel_close_ok_t closed{};  // A refusal always closes the channel.
    check_status(amqp_send_method(state, the_channel, AMQP_CHANNEL_CLOSE_OK_METHOD, &closed));
    amqp_channel_open(state, the_channel);
  }
  check(amqp_get_rpc_reply(state));
}

static void declare(amqp_connection_state_t state, const BrokerSettings& settings) {
  const amqp_bytes_t exchange = amqp_cstring_bytes(the_exchange);
  amqp_exchange_declare(state, the_channel, exchange, amqp_cstring_bytes("direct"), 0, durable, 0,
                        0, amqp_empty_table);
  check(amqp_get_rpc_reply(state));
  for (const std::string& queue : {settings.queue, settings.dead_queue()}) {
    declare_queue(state, queue);
    amqp_queue_bind(state, the_channel, bytes_of(queue), exchange, bytes_of(queue),
                    amqp_empty_table);
    check(amqp_get_rpc_reply(state));
  }
}

// A client is told that its queue has been deleted only if it says that it wants to know.
static void log_in(amqp_connection_state_t state, const BrokerSettings& settings) {
  amqp_table_entry_t wish{amqp_cstring_bytes("consumer_cancel_notify"),
                          {AMQP_FIELD_KIND_BOOLEAN, {}}};
  wish.value.value.boolean = 1;
  amqp_table_entry_t capabilities{amqp_cstring_bytes("capabilities"), {AMQP_FIELD_KIND_TABLE, {}}};
  capabilities.value.value.table = {1, &wish};
  const amqp_table_t properties{1, &capabilities};
  check(amqp_login_with_properties(state, settings.virtual_host.c_str(), 0, AMQP_DEFAULT_FRAME_SIZE,
                                   settings.heartbeat_seconds, &properties, AMQP_SASL_METHOD_PLAIN,
                                   settings.user.c_str(), settings.password.c_str()));
}

AmqpConnection open_connection(const BrokerSettings& settings, bool consumes) {
  AmqpConnection connection{amqp_new_connection(), amqp_destroy_connection};
  amqp_connection_state_t state = connection.get();
  timeval timeout{5, 0};
  amqp_set_handshake_timeout(state, &timeout);
  amqp_set_rpc_timeout(state, &timeout);
  const int status = amqp_socket_open_noblock(amqp_tcp_socket_new(state), settings.host.c_str(),
                                              settings.port, &timeout);
  if (status != AMQP_STATUS_OK) {
    throw BrokerError{"cannot connect to " + settings.host + ":" + std::to_string(settings.port) +
                      ": " + amqp_error_string2(status)};
  }
  log_in(state, settings);
  amqp_channel_open(state, the_channel);
  check(amqp_get_rpc_reply(state));
  declare(state, settings);
  amqp_confirm_select(state, the_channel);
  check(amqp_get_rpc_reply(state));
  if (!consumes) return connection;
  amqp_basic_qos(state, the_channel, 0, 1, 0);
  check(amqp_get_rpc_reply(state));
  amqp_basic_consume(state, the_channel, bytes_of(settings.queue), amqp_empty_bytes, 0, 0, 0,
                     amqp_empty_table);
  check(amqp_get_rpc_reply(state));
  return connection;
}
