// The invented agencies, and what a request's URL can ask of them.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <string_view>

namespace newsroom {

struct Agency {
  std::string_view name;
  int delay_ms;
};

inline constexpr std::array<Agency, 8> bundled_agencies{{{"aurora", 200},
                                                         {"beacon", 80},
                                                         {"comet", 160},
                                                         {"delta", 320},
                                                         {"ember", 40},
                                                         {"fjord", 280},
                                                         {"grove", 120},
                                                         {"harbour", 240}}};
// The one that is down or silent, when one is.
inline constexpr std::size_t unlucky_agency = 2;
inline constexpr int usual_pieces = 3;

enum class Fault { none, reset, silent, status, cut_short, not_a_feed };
inline constexpr std::array<std::string_view, 6> fault_names{"none",   "reset",     "silent",
                                                             "status", "cut_short", "not_a_feed"};

struct Knobs {
  std::chrono::milliseconds delay{0};  // From the request to the last byte of the reply.
  std::size_t size = 0;                // Of the body, roughly; 0 is the usual three articles.
  int pieces = 1;                      // How many writes the reply comes in.
  Fault fault = Fault::none;
};

}  // namespace newsroom
