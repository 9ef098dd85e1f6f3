// Right servers differ in when a client joins, and in which bytes they count. Each rule leaves room
// for that, by narration what a server may do from what it must.
#include "chat/invariants.hpp"

#include <algorithm>
#include <utility>

#include "exercise/trial.hpp"
#include "kernel/words.hpp"

using namespace std::chrono_literals;

namespace unblock_checks {

static std::string line_of(const Guest& speaker, const SpokenLine& line) {
  return speaker.peer.name() + "'s line " + excerpt(line.text);
}

static bool is_owed(const Guest& speaker, const SpokenLine& line, const Guest& guest) {
  return line.must_reach.contains(&guest) && !line.has_reached.contains(&guest) &&
         !speaker.was_cut_off;
}

void Invariants::judge_turn(bool is_stopping) {
  for (Guest& guest : guests_) note_arrival(guest);
  for (Guest& guest : guests_) note_reading(guest);
  for (Guest& guest : guests_) {
    // A server may count the whole of a write_all until it ends, and so up to twice too much.
    guest.has_been_slow |= guest.bytes_due > guest.bytes_sent + limits_.max_unsent / 2;
    guest.bytes_sent = guest.peer.bytes_sent_by_answer();
    judge_drop(guest, is_stopping);
  }
  for (Guest& guest : guests_) judge_bytes(guest);
}

void Invariants::note_arrival(Guest& guest) {
  if (guest.is_accepted || guest.peer.fd() < 0) return;
  guest.is_accepted = true;
  guest.heard_at = kernel_.age();
  // A line that has just been read may still be on its way from one task to another.
  for (Guest& speaker : guests_) {
    for (SpokenLine& line : std::span{speaker.lines}.first(speaker.lines_read)) {
      if (line.read_at + 100ms < kernel_.age()) continue;
      line.may_reach.insert(&guest);
      guest.bytes_due += line.text.size();
    }
  }
}

void Invariants::note_reading(Guest& speaker) {
  if (speaker.bytes_read == speaker.peer.bytes_read_by_answer()) return;
  speaker.bytes_read = speaker.peer.bytes_read_by_answer();
  if (is_out_of_time(speaker)) speaker.was_late_at = kernel_.age();
  speaker.heard_at = kernel_.age();
  for (SpokenLine& line : std::span{speaker.lines}.subspan(speaker.lines_read)) {
    if (line.end > speaker.bytes_read || line.text.size() > limits_.max_line) break;
    ++speaker.lines_read;
    line.read_at = kernel_.age();
    for (Guest& guest : guests_) {
      if (&guest == &speaker || !guest.is_accepted) continue;
      line.may_reach.insert(&guest);
      if (guest.is_greeted) line.must_reach.insert(&guest);
      guest.bytes_due += line.text.size();
    }
  }
}

bool Invariants::is_out_of_time(const Guest& guest) const {
  return kernel_.age() + silence_leeway >= guest.heard_at + limits_.max_silence;
}

std::size_t Invariants::bytes_read_of_long_line(const Guest& guest) const {
  if (guest.lines.empty() || guest.lines.back().text.size() <= limits_.max_line) return 0;
  const std::size_t start = guest.lines.back().end - guest.lines.back().text.size();
  return guest.bytes_read - std::min(start, guest.bytes_read);
}

void Invariants::judge_drop(Guest& guest, bool is_stopping) {
  if (guest.is_dropped || !guest.peer.is_closed_by_answer()) return;
  guest.is_dropped = true;
  guest.was_cut_off = is_stopping || guest.peer.is_broken() || guest.has_been_slow ||
                      bytes_read_of_long_line(guest) >= limits_.max_line || is_out_of_time(guest) ||
                      kernel_.age() < guest.was_late_at + 100ms;
  if (guest.was_cut_off) return;
  if (!guest.has_left) {
    // If the whole server is ending, its reason will say more.
    kernel_.after(20ms, [name = guest.peer.name()] {
      check::fail(name + " has been dropped, but has broken no rule, and is still connected.");
    });
  } else if (guest.peer.bytes_unread_by_answer() > 0) {
    check::fail(guest.peer.name() + " has been dropped with " +
                std::to_string(guest.peer.bytes_unread_by_answer()) +
                " bytes unread. What a client says before it closes still counts.");
  }
}

void Invariants::judge_bytes(Guest& guest) {
  const std::string_view received = guest.peer.received();
  while (guest.bytes_judged < received.size()) {
    const std::size_t newline = received.find('\n', guest.bytes_judged);
    if (newline == std::string::npos) return;
    const std::size_t start = std::exchange(guest.bytes_judged, newline + 1);
    const std::string_view text = received.substr(start, newline + 1 - start);
    if (guest.is_greeted) {
      judge_line(guest, text);
    } else if (text != chat_server.greeting) {
      check::fail(guest.peer.name() + " has been sent " + excerpt(text) +
                  " first. That must be the greeting, whole.");
    }
    guest.is_greeted = true;
  }
}

void Invariants::judge_line(Guest& guest, std::string_view text) {
  const std::string& name = guest.peer.name();
  for (Guest& speaker : guests_) {
    const auto line = std::find_if(speaker.lines.begin(), speaker.lines.end(),
                                   [&](const SpokenLine& each) { return each.text == text; });
    if (line == speaker.lines.end()) continue;
    const auto blame = [&](const std::string& why) {
      check::fail(name + " has been sent " + line_of(speaker, *line).append(why));
    };
    if (&speaker == &guest) blame(". A line goes only to the others.");
    if (text.size() > limits_.max_line) blame(", which is longer than max_line.");
    if (!line->may_reach.contains(&guest)) blame(", which was said before " + name + " came.");
    if (!line->has_reached.insert(&guest).second) blame(" twice.");
    for (auto other = speaker.lines.begin(); other != speaker.lines.end(); ++other) {
      const bool has_come = other->has_reached.contains(&guest);
      if (other < line && other->must_reach.contains(&guest) && !has_come) {
        blame(",\nbut not the earlier " + excerpt(other->text) + ". That is lost, or overtaken.");
      }
      if (other > line && has_come) blame(" after the later " + excerpt(other->text) + '.');
    }
    return;
  }
  check::fail(name + " has been sent " + excerpt(text) +
              ", and nobody has said that.\nBytes of a line have been lost, doubled, or mixed "
              "with another's.");
}

void Invariants::judge_when_settled() const {
  for (const Guest& guest : guests_) {
    if (!guest.is_dropped) judge_presence(guest);
  }
  for (const Guest& guest : guests_) {
    if (!guest.is_dropped && guest.is_accepted) judge_delivery(guest);
  }
}

void Invariants::judge_presence(const Guest& guest) const {
  const auto blame = [&](const std::string& why) { check::fail(guest.peer.name() + why); };
  if (!guest.is_accepted) {
    if (!guest.peer.is_broken()) blame(" has not been accepted.");
    return;
  }
  if (guest.has_left) {
    blame(
        " has gone, but the server has not closed that socket.\nWhat of that client's is still "
        "waiting, and who was to end it?");
  }
  if (bytes_read_of_long_line(guest) > limits_.max_line) {
    blame(" has sent more than max_line bytes with no newline, and has not been dropped.");
  }
  if (guest.peer.bytes_unread_by_answer() > 0) {
    blame(
        " has sent bytes that the server does not read. What is it waiting for?\nA client can "
        "always speak, whoever is slow to read.");
  }
  if (kernel_.age() > guest.heard_at + limits_.max_silence + silence_leeway) {
    blame(" has sent nothing for longer than max_silence, and has not been dropped.");
  }
  if (!guest.is_greeted) blame(" has not been sent the greeting.");
}

void Invariants::judge_delivery(const Guest& guest) const {
  const std::string& name = guest.peer.name();
  const std::string_view part = std::string_view{guest.peer.received()}.substr(guest.bytes_judged);
  std::size_t owed = 0;
  for (const Guest& speaker : guests_) {
    for (const SpokenLine& line : speaker.lines) {
      if (!is_owed(speaker, line, guest)) continue;
      owed += line.text.size();
      if (guest.peer.is_stalled()) continue;
      check::fail(name + " is reading, but has not been sent " +
                  (part.empty() ? "" : "the whole of ") + line_of(speaker, line) + '.');
    }
  }
  if (!guest.peer.is_stalled() && !part.empty()) {
    check::fail(name + " has been sent " + excerpt(part) + ", which is not a whole line.");
  }
  if (owed > part.size() + 2 * limits_.max_unsent) {
    check::fail(std::to_string(owed - part.size()) + " bytes are waiting for " + name +
                ", who does not read, and has not been dropped.\nmax_unsent is " +
                std::to_string(limits_.max_unsent) + ". The server's memory has no bound.");
  }
}

}  // namespace unblock_checks
