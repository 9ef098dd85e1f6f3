// Connecting to a host that has several addresses, some of which may never answer (RFC 8305).
#pragma once

#include <unblock/runtime.hpp>

using namespace unblock;

// Attempts start at least this far apart, however soon one fails (the RFC's section 5).
inline constexpr std::chrono::milliseconds least_gap{10};

// The same addresses, with IPv6 and IPv4 taking turns, since it is often a whole family that fails.
net::Addresses alternate_families(const net::Addresses& addresses);

// Tries them in order, each when the one before has failed or has had its head start.
// The first to connect wins. If none does, throws the last net::Error. There must be at least one.
Task<net::Descriptor> connect_to_any(Context context, net::Addresses addresses,
                                     Clock::duration head_start = std::chrono::milliseconds{250});
