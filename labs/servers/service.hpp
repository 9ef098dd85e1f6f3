// What every model is given, and the socket calls that they all make.
#pragma once

#include "app/options.hpp"
#include "net/descriptor.hpp"
#include "shared/agencies.hpp"

struct Service {
  app::Options options;
  std::size_t workers = 0;
  Clock::duration client_timeout{};  // To send a whole request, or to take a whole reply.
  std::size_t max_kept = 0;          // Idle connections to the agencies, for each loop.
  int listener = -1;                 // It does not block.
  int stop = -1;                     // Readable, for good, once the server is to stop.

  // Blocks. A failure goes to standard error, since the client can still have its news.
  void record(const std::string& topic, const Answer& answer) const;
};

// Makes SIGTERM and SIGINT close the writing end of a pipe, and returns the other end. Every thread
// and every forked process sees that, as they do if this process is killed.
// A SIGINT after that, which is a second Ctrl-C, calls halt().
int stop_on_signals();
// Makes the second Ctrl-C close another pipe instead, and returns the other end.
int put_off_halt();
// Ends this process at once, as Ctrl-C ends most programs.
void halt();
// A forked process calls this first. It leaves the signals, and the writing ends, to its parent.
void leave_stopping_to_parent();
bool is_readable(int fd);

struct Accepted {
  net::Descriptor client;   // Not open, if there was none.
  bool must_pause = false;  // There is no descriptor to be had, so to try again at once would spin.
};
inline constexpr std::chrono::milliseconds accept_pause{100};
Accepted accept_client(int listener);

// Appends what has come. False if the client has closed, or the connection has failed.
bool receive_into(std::string& input, int client);
// Sends what there is room for, and removes that. False if the connection has failed.
bool send_from(std::string& output, int client);
// Whether it has closed, with nothing left to be read.
bool has_left(int client);
