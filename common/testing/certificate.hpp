// A throwaway certificate for the tests' servers.
#pragma once

#include <string>

struct ssl_ctx_st;

namespace rig {

enum class Certificate {
  none,        // Plain http.
  trusted,     // For 127.0.0.1 and localhost.
  wrong_name,  // Trusted, but for another host.
  untrusted,
};

// The first call points SSL_CERT_FILE at the trusted ones, for this program and its children.
ssl_ctx_st* server_context(Certificate certificate);

}  // namespace rig
