// Self-signed certificates, made in memory when a test first wants one.
#include "testing/certificate.hpp"

#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "process/scratch_folder.hpp"

namespace rig {
namespace {

SSL_CTX* make_context(const std::string& subject, const char* names, BIO* trust_store) {
  const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key{
      EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free};
  const std::unique_ptr<X509, void (*)(X509*)> certificate{X509_new(), X509_free};
  X509* x509 = certificate.get();
  X509_set_version(x509, 2);
  X509_gmtime_adj(X509_getm_notBefore(x509), -3600);
  X509_gmtime_adj(X509_getm_notAfter(x509), 86400);
  const std::unique_ptr<X509_NAME, void (*)(X509_NAME*)> name{X509_NAME_new(), X509_NAME_free};
  X509_NAME_add_entry_by_txt(name.get(), "O", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>(subject.c_str()), -1, -1, 0);
  X509_set_subject_name(x509, name.get());
  X509_set_issuer_name(x509, name.get());
  X509_set_pubkey(x509, key.get());
  X509_EXTENSION* extension = X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, names);
  X509_add_ext(x509, extension, -1);
  X509_EXTENSION_free(extension);
  X509_sign(x509, key.get(), EVP_sha256());
  if (trust_store != nullptr) PEM_write_bio_X509(trust_store, x509);

  SSL_CTX* context = SSL_CTX_new(TLS_server_method());
  SSL_CTX_use_certificate(context, x509);
  SSL_CTX_use_PrivateKey(context, key.get());
  return context;
}

}  // namespace

SSL_CTX* server_context(Certificate certificate) {
  if (certificate == Certificate::none) return nullptr;
  static const process::ScratchFolder folder;
  static const auto contexts = [] {
    const std::string file = folder.path() / "trusted.pem";
    const std::unique_ptr<BIO, int (*)(BIO*)> store{BIO_new_file(file.c_str(), "w"), BIO_free};
    ::setenv("SSL_CERT_FILE", file.c_str(), 1);
    const char* here = "IP:127.0.0.1,DNS:localhost";
    return std::array<SSL_CTX*, 4>{nullptr, make_context("trusted", here, store.get()),
                                   make_context("wrong name", "DNS:other.example", store.get()),
                                   make_context("untrusted", here, nullptr)};
  }();
  return contexts.at(static_cast<std::size_t>(certificate));
}

}  // namespace rig
