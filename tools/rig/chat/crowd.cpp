// An event whose client is not there does nothing.
#include "chat/crowd.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "exercise/trial.hpp"

using namespace std::chrono_literals;

namespace unblock_checks {

constexpr Clock::duration time_enough = 3s;

Crowd::Crowd(Kernel& kernel, Plan plan) : kernel_{kernel}, plan_{std::move(plan)} {
  plan_.push_back({When::settled, Verb::resume, 0});
  for (std::size_t i = 1; i < names.size(); ++i) plan_.push_back({When::at_once, Verb::resume, i});
  plan_.push_back({When::settled, Verb::stop_the_server});
  kernel_.on_poll = [this](std::span<pollfd> entries, int timeout_ms) {
    invariants_.judge_turn(is_stopping_);
    return kernel_.poll(entries, timeout_ms);
  };
  await_next();
}

void Crowd::await_next() {
  const Clock::duration delay = delay_before(plan_[next_]);
  kernel_.after(delay, [this, delay] {
    if (delay >= time_enough) invariants_.judge_when_settled();
    perform(plan_[next_++]);
    if (!is_stopping_) await_next();
  });
}

Clock::duration Crowd::delay_before(const Event& event) const {
  const Guest* const guest = members_[event.client].guest;
  switch (event.when) {
    case When::at_once:
      return 0s;
    case When::next_turn:
      return 1us;
    case When::soon:
      return 1ms;
    case When::much_later:
      return limits_.max_silence * 2 / 3;
    case When::at_last_moment:
      if (guest == nullptr || !guest->is_accepted) return time_enough;
      return std::max<Clock::duration>(guest->heard_at + limits_.max_silence - kernel_.age(), 0s);
    default:
      return time_enough;
  }
}

void Crowd::perform(const Event& event) {
  Member& member = members_[event.client];
  switch (event.verb) {
    case Verb::connect:
      member.guest = &invariants_.add(kernel_.connect(names[event.client]));
      member.guest->peer.room =
          event.size == 1 ? limits_.max_line / 2 : limits_.max_line * 1000 / 32;
      break;
    case Verb::false_alarm_at_listener:
      kernel_.false_alarm_at_listener();
      break;
    case Verb::run_out_of_descriptors:
      kernel_.fail_accepts(EMFILE);
      kernel_.after(150ms, [this] { kernel_.fail_accepts(0); });
      break;
    case Verb::stop_the_server:
      stop_the_server();
      break;
    default:
      if (member.guest == nullptr || member.guest->has_left || member.guest->is_dropped) return;
      perform_as(member, event);
  }
}

// "Ann 3 aaaaaaaa\n", so that any piece of it says whose it is.
std::string Crowd::new_line(Guest& guest, std::size_t size) {
  const std::string& name = guest.peer.name();
  std::string text = name + ' ' + std::to_string(guest.lines.size() + 1) + ' ';
  text.resize(size - 1, static_cast<char>(name[0] - 'A' + 'a'));
  text += '\n';
  guest.lines.push_back({text, size + (guest.lines.empty() ? 0 : guest.lines.back().end)});
  return text;
}

void Crowd::perform_as(Member& member, const Event& event) {
  Guest& guest = *member.guest;
  Peer& peer = guest.peer;
  if (event.verb <= Verb::say_too_much && member.has_said_too_much) return;
  std::string bytes = event.verb <= Verb::say_too_much ? std::exchange(member.unsaid, {}) : "";
  switch (event.verb) {
    case Verb::say:
      for (std::size_t count = (event.size + limits_.max_line - 1) / limits_.max_line, i = 0;
           i < count; ++i) {
        bytes += new_line(guest, event.size / count);
      }
      return peer.send(bytes);
    case Verb::say_half:
      member.unsaid = new_line(guest, event.size).substr(event.size / 2);
      return peer.send(bytes + guest.lines.back().text.substr(0, event.size / 2));
    case Verb::say_too_much:
      member.has_said_too_much = true;
      bytes +=
          new_line(guest, limits_.max_line + (event.size == 1 ? 1 + chat_server.line_leeway : 2));
      if (event.size != 1) bytes.pop_back();
      return peer.send(bytes);
    case Verb::stall:
      return peer.stall();
    case Verb::resume:
      return peer.resume();
    case Verb::false_alarm:
      if (chat_server.expects_false_alarms) peer.false_alarm();
      return;
    case Verb::shorten_reads:
      kernel_.tell(peer.name() + "'s bytes will come " + std::to_string(event.size) + " at a time");
      peer.most_per_read = event.size;
      return;
    case Verb::shorten_writes:
      kernel_.tell(peer.name() + "'s socket will take " + std::to_string(event.size) +
                   " bytes at a time");
      peer.most_per_write = event.size;
      return;
    default:
      guest.has_left = true;
      peer.aborts_accept = event.size == 1;
      return event.verb == Verb::close ? peer.close() : peer.reset();
  }
}

void Crowd::stop_the_server() {
  kernel_.tell("the server is asked to stop");
  is_stopping_ = true;
  kernel_.set(stop_descriptor, POLLIN);
  kernel_.after(1s, [this] {
    check::fail(has_server_ended_
                    ? "serve_chat has ended, but has left a timer or a watch in the loop."
                    : "A second after it was asked to stop, serve_chat has not ended.\nWhich task "
                      "is still waiting, and with which context?");
  });
}

void Crowd::note_end_of_server(const std::optional<std::string>& error) {
  has_server_ended_ = true;
  if (error || !is_stopping_) {
    check::fail((error ? "serve_chat has thrown \"" + *error + "\"."
                       : "serve_chat has ended, and was not asked to.") +
                "\nWhatever happens to one client, the others must carry on.");
  }
  invariants_.judge_turn(true);
  for (const int fd : kernel_.open_sockets()) {
    check::fail("serve_chat has ended, but descriptor " + std::to_string(fd) + " is still open.");
  }
}

}  // namespace unblock_checks
