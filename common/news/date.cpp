// strptime() knows neither zone names nor the liberties that feeds take, so this reads by parts.
#include "news/date.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "news/text.hpp"

namespace news {
namespace {

namespace chrono = std::chrono;

constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";

// Takes parts off the front of a text. Once a required part is missing, it stays failed.
struct Scanner {
  bool skip(std::string_view any_of) {
    const std::size_t count = std::min(rest.find_first_not_of(any_of), rest.size());
    rest.remove_prefix(count);
    return count > 0;
  }

  bool skip_one_of(std::initializer_list<std::string_view> texts) {
    for (const std::string_view text : texts) {
      if (!rest.starts_with(text)) continue;
      rest.remove_prefix(text.size());
      return true;
    }
    return false;
  }

  std::size_t digits() const { return std::min(rest.find_first_not_of("0123456789"), rest.size()); }

  int number(std::size_t least, std::size_t most) {
    const std::size_t count = std::min(digits(), most);
    if (count < least) has_failed = true;
    int value = 0;
    for (const char digit : rest.substr(0, count)) value = 10 * value + (digit - '0');
    rest.remove_prefix(count);
    return value;
  }

  std::string_view word() {
    const std::string_view before = rest;
    skip(letters);
    return before.substr(0, before.size() - rest.size());
  }

  std::string_view rest;
  bool has_failed = false;
};

chrono::year_month_day make_day(int year, int month, int day) {
  return {chrono::year{year}, chrono::month(month), chrono::day(day)};
}

// 2026-03-01
chrono::year_month_day read_iso_day(Scanner& in) {
  const int year = in.number(4, 4);
  in.skip("-/");
  const int month = in.number(1, 2);
  in.skip("-/");
  return make_day(year, month, in.number(1, 2));
}

// From 1 to 12, or 13 for a word that is no month.
int month_named(std::string_view word) {
  constexpr std::array<std::string_view, 12> months{"jan", "feb", "mar", "apr", "may", "jun",
                                                    "jul", "aug", "sep", "oct", "nov", "dec"};
  const auto month = std::find(months.begin(), months.end(), word.substr(0, 3));
  return static_cast<int>(month - months.begin()) + 1;
}

std::string_view last_word(std::string_view text) {
  text = text.substr(0, text.find_last_of(letters) + 1);
  return text.substr(text.find_last_not_of(letters) + 1);
}

// The year in "Mar 1, 2026 09:30", or in "Mar 1 09:30:00 UTC 2026", as the date command writes it.
int read_year_after_day(Scanner& in) {
  const std::size_t space = in.rest.rfind(' ');
  if (in.digits() == 4 || space == std::string_view::npos) return in.number(4, 4);
  Scanner end{in.rest.substr(space + 1)};
  in.rest = in.rest.substr(0, space);
  const int year = end.number(4, 4);
  if (end.has_failed || !end.rest.empty() || in.rest.find(':') > 2) in.has_failed = true;
  return year;
}

// Sun, 1 Mar 2026; or Sunday, March 1st, 2026
chrono::year_month_day read_worded_day(Scanner& in) {
  // The weekday adds nothing, and may be in any language: "mar" is also a Tuesday.
  const std::string_view before = in.rest.substr(0, in.rest.find_first_of("0123456789"));
  in.rest.remove_prefix(before.size());
  const int day = in.number(1, 2);
  in.skip_one_of({"st", "nd", "rd", "th"});
  in.skip(" -.,");
  const std::string_view after = in.word();
  if (after.empty()) return make_day(read_year_after_day(in), month_named(last_word(before)), day);
  if (in.rest.starts_with(" -") && !in.rest.starts_with(" - ")) in.has_failed = true;  // A minus.
  in.skip(" -.,");
  if (in.digits() != 2) return make_day(in.number(4, 4), month_named(after), day);
  const int year = in.number(2, 2);
  return make_day(year + (year < 50 ? 2000 : 1900), month_named(after), day);
}

// 15:40:00.5, 3:40 PM or 3 p.m.
chrono::seconds read_time(Scanner& in) {
  in.skip(" ,t");
  in.skip_one_of({"at ", "- "});
  if (in.digits() == 0) return {};
  int hour = in.number(1, 2);
  const bool has_minute = in.skip(":") || in.digits() > 0;
  const int minute = has_minute ? in.number(2, 2) : 0;
  const int second = in.skip(":") || in.digits() > 0 ? in.number(2, 2) : 0;
  if (in.skip(".,")) in.skip("0123456789");
  in.skip(" ");
  if (in.skip_one_of({"am", "a.m."})) {
    if (hour > 12) in.has_failed = true;
    hour %= 12;
  } else if (in.skip_one_of({"pm", "p.m."})) {
    if (hour == 0) in.has_failed = true;
    if (hour < 12) hour += 12;
  } else if (!has_minute) {
    in.has_failed = true;
  }
  if (hour > 23 || minute > 59 || second > 60) in.has_failed = true;
  return chrono::seconds{hour * 3600 + minute * 60 + std::min(second, 59)};
}

// How far ahead of UTC. A name that could be several zones, such as IST, is unreadable.
chrono::minutes read_zone(Scanner& in) {
  constexpr std::array<std::pair<std::string_view, int>, 21> zones{{
      {"", 0},     {"z", 0},    {"ut", 0},   {"utc", 0},  {"gmt", 0},  {"est", -5},  {"edt", -4},
      {"cst", -6}, {"cdt", -5}, {"mst", -7}, {"mdt", -6}, {"pst", -8}, {"pdt", -7},  {"cet", 1},
      {"cest", 2}, {"eet", 2},  {"eest", 3}, {"msk", 3},  {"jst", 9},  {"aest", 10}, {"aedt", 11},
  }};
  in.skip(" ");
  const std::string_view name = in.word();
  const auto zone = std::find_if(zones.begin(), zones.end(),
                                 [&](const auto& known) { return known.first == name; });
  if (zone == zones.end()) in.has_failed = true;
  in.skip(" ");
  const int sign = in.skip("-") ? -1 : in.skip("+") ? 1 : 0;
  if (sign == 0) {
    if (!in.rest.empty() && !in.rest.starts_with('(')) in.has_failed = true;
    return chrono::hours{in.has_failed ? 0 : zone->second};
  }
  const int hours = in.number(1, in.digits() == 3 ? 1 : 2);
  in.skip(":");
  const int minutes = in.number(0, 2);
  in.skip(" ");
  // What follows may name the zone again, but an AM or PM there would change the time.
  if (hours > 23 || minutes > 59 || is_one_of(in.word(), {"am", "pm"})) in.has_failed = true;
  return chrono::minutes{sign * (60 * hours + minutes)};
}

// Where the clocks of Windows, SQL Server, spreadsheets, NTP and Unix start.
bool is_an_epoch(chrono::sys_seconds moment) {
  const std::array days{make_day(1601, 1, 1), make_day(1753, 1, 1), make_day(1899, 12, 30),
                        make_day(1900, 1, 1), make_day(1970, 1, 1)};
  return std::any_of(days.begin(), days.end(), [&](chrono::sys_days day) { return moment == day; });
}

}  // namespace

std::optional<std::string> read_date(std::string_view text) {
  const std::string tidy = lower_case(collapsed(trimmed(text).substr(0, 200)));
  Scanner in{tidy};
  const chrono::year_month_day day = in.digits() >= 4 ? read_iso_day(in) : read_worded_day(in);
  const chrono::seconds time = read_time(in);
  const chrono::minutes zone = read_zone(in);
  if (in.has_failed || !day.ok()) return std::nullopt;

  const chrono::sys_seconds moment = chrono::sys_days{day} + time - zone;
  const std::tm utc = fmt::gmtime(static_cast<std::time_t>(moment.time_since_epoch().count()));
  const int year = 1900 + utc.tm_year;
  // Programs that have no date write their clock's first moment, or its last.
  if (year < 1000 || year >= 9999 || is_an_epoch(moment) || is_an_epoch(moment + zone))
    return std::nullopt;
  return fmt::format("{:%FT%TZ}", utc);
}

}  // namespace news
