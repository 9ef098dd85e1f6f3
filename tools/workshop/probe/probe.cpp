// Calls each library, and says which version it is.
#include <fmt/format.h>
#include <jansson.h>
#include <libxml/parser.h>
#include <openssl/crypto.h>
#include <sqlite3.h>
#include <unicode/uversion.h>
#include <uriparser/Uri.h>
#include <zlib.h>

#include <boost/version.hpp>
#include <coroutine>
#include <span>

int main() {
  xmlInitParser();
  UriUriA uri{};
  if (uriParseSingleUriA(&uri, "http://127.0.0.1/", nullptr) != URI_SUCCESS) return 1;
  uriFreeUriMembersA(&uri);
  UVersionInfo icu_version{};
  u_getVersion(icu_version);
  fmt::print("compiler {}, Boost {}.{}, fmt {}.{}, Jansson {},\n", __VERSION__,
             BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000, FMT_VERSION / 10000,
             FMT_VERSION / 100 % 100, jansson_version_str());
  fmt::print("libxml2 {}, OpenSSL {}, SQLite {}, ICU {}, zlib {}\n", LIBXML_DOTTED_VERSION,
             OpenSSL_version(OPENSSL_VERSION_STRING), sqlite3_libversion(), int{icu_version[0]},
             zlibVersion());
}
