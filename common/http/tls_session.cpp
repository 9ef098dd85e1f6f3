// OpenSSL on memory BIOs: it reads from one buffer and writes to another, and sees no socket.
#include "http/tls_session.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>
#include <new>

#include "net/error.hpp"

namespace http {
namespace {

// Loading the trust store takes tens of milliseconds, so it waits for the first https source.
SSL_CTX* shared_context() {
  static SSL_CTX* const context = [] {
    SSL_CTX* made = SSL_CTX_new(TLS_client_method());
    if (made == nullptr) throw std::bad_alloc{};
    SSL_CTX_set_min_proto_version(made, TLS1_2_VERSION);
    SSL_CTX_set_mode(made, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_verify(made, SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_default_verify_paths(made);  // This is what honours SSL_CERT_FILE.
    return made;
  }();
  return context;
}

}  // namespace

TlsSession::TlsSession(const std::string& host) : ssl_{SSL_new(shared_context()), SSL_free} {
  SSL* ssl = ssl_.get();
  if (ssl == nullptr) throw std::bad_alloc{};
  SSL_set_bio(ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  // An address is checked as an address, and may not be sent as the server's name.
  checks_host_ = X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host.c_str()) == 1;
  if (!checks_host_) {
    const std::string name = host.ends_with('.') ? host.substr(0, host.size() - 1) : host;
    checks_host_ =
        !name.empty() && X509_VERIFY_PARAM_set1_host(SSL_get0_param(ssl), name.c_str(), 0) == 1;
    SSL_set_tlsext_host_name(ssl, name.c_str());
  }
  SSL_connect(ssl);  // Gets as far as writing the first message.
}

void TlsSession::write(std::string_view bytes) {
  unsent_ += bytes;
  flush();
}

std::optional<std::string> TlsSession::read() {
  if (!checks_host_) throw net::Error{net::ErrorKind::tls, "no certificate can name this host"};
  ERR_clear_error();  // The queue is the thread's, and may hold another session's errors.
  std::array<char, 16384> buffer;
  const int count = SSL_read(ssl_.get(), buffer.data(), buffer.size());
  const int status = SSL_get_error(ssl_.get(), count);
  if (status == SSL_ERROR_ZERO_RETURN && is_established()) return "";
  if (status != SSL_ERROR_NONE && status != SSL_ERROR_WANT_READ) fail();
  flush();
  return count > 0 ? std::optional{std::string(buffer.data(), count)} : std::nullopt;
}

bool TlsSession::is_established() const {
  return SSL_is_init_finished(ssl_.get()) == 1;
}

bool TlsSession::has_unread() const {
  return SSL_has_pending(ssl_.get()) == 1 || BIO_ctrl_pending(SSL_get_rbio(ssl_.get())) > 0;
}

void TlsSession::put_incoming(std::string_view bytes) {
  BIO_write(SSL_get_rbio(ssl_.get()), bytes.data(), static_cast<int>(bytes.size()));
}

std::string TlsSession::take_outgoing() {
  BIO* outgoing = SSL_get_wbio(ssl_.get());
  std::string bytes(BIO_ctrl_pending(outgoing), '\0');
  BIO_read(outgoing, bytes.data(), static_cast<int>(bytes.size()));
  return bytes;
}

void TlsSession::flush() {
  if (unsent_.empty() || !is_established()) return;
  // A memory BIO is never full, so this writes it all.
  if (SSL_write(ssl_.get(), unsent_.data(), static_cast<int>(unsent_.size())) <= 0) fail();
  unsent_.clear();
}

void TlsSession::fail() const {
  if (const long verdict = SSL_get_verify_result(ssl_.get()); verdict != X509_V_OK) {
    throw net::Error{net::ErrorKind::tls, std::string{"the server's certificate is refused: "} +
                                              X509_verify_cert_error_string(verdict)};
  }
  const char* reason = ERR_reason_error_string(ERR_get_error());
  throw net::Error{net::ErrorKind::tls, std::string{"the secure connection failed: "} +
                                            (reason != nullptr ? reason : "the server ended it")};
}

}  // namespace http
