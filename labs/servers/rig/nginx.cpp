// Everything that it writes goes in its folder, so it needs no privileges.
#include "servers/rig/nginx.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "net/listener.hpp"
#include "testing/server.hpp"

constexpr const char* preamble = R"(
daemon off;
master_process off;
pid nginx.pid;
error_log stderr crit;
events { worker_connections 1000; }
http {
  access_log off;
  client_body_temp_path temp;
  proxy_temp_path temp;
  fastcgi_temp_path temp;
  uwsgi_temp_path temp;
  scgi_temp_path temp;
)";

// Debian puts it where an ordinary user's PATH does not lead.
static process::Command nginx(std::vector<std::string> words) {
  words.insert(words.begin(), {"sh", "-c", R"(PATH=$PATH:/usr/sbin; exec nginx "$@")", "sh"});
  return {words};
}

bool Nginx::is_installed() {
  return process::run(nginx({"-v"})).status == 0;
}

Nginx::Nginx(std::string site) : port_{net::Listener{{"127.0.0.1", 0}}.port()} {
  boost::replace_all(site, "@PORT@", std::to_string(port_));
  const std::string configuration = folder_.write("nginx.conf", preamble + site + "}\n");
  const std::vector<std::string> words{"-e", "stderr", "-p", folder_.path(), "-c", configuration};
  child_.emplace(nginx(words));
  // It writes that file once it is listening.
  if (!rig::eventually([&] { return exists(folder_.path() / "nginx.pid"); })) {
    throw std::runtime_error{"nginx did not start: " + child_->finish().err};
  }
}
