#include "cli/serve/http_server.h"

#ifdef SCHEDLAB_HAS_HTTPLIB

#include <httplib.h>

#include <cerrno>
#include <mutex>
#include <system_error>
#include <utility>

namespace schedlab::cli {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

// Any port will do, as it may have been forwarded.
bool NamesLoopback(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.find(':'));
  return request.get_header_value_count("Host") == 1 && (name == kLoopback || name == "localhost");
}

}  // namespace

std::string ServeOnLoopback(uint16_t port, const FindResource& find,
                            const std::function<void(int port)>& on_listening) {
  httplib::Server server;
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy", "frame-ancestors 'none'"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
  server.set_payload_max_length(0);
  // The library's own choice, SO_REUSEPORT, would let a second server share the port unnoticed.
  server.set_socket_options([](auto socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });

  int bound = port;
  std::mutex finding;
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    const std::scoped_lock lock(finding);
    Resource resource{"text/plain", "schedlab serve answers only to 127.0.0.1 and localhost\n", 403};
    if (NamesLoopback(request)) {
      const auto peer = [&] { return FindPeer(request.remote_addr, request.remote_port, bound); };
      resource = request.method == "GET" || request.method == "HEAD"
                     ? find(request.path, peer).value_or(Resource{"text/plain", "Not found\n", 404})
                     : Resource{"text/plain", "Method not allowed\n", 405};
    }
    response.status = resource.status;
    response.body = std::move(resource.body);
    response.set_header("Content-Type", resource.type);
    return httplib::Server::HandlerResponse::Handled;
  });

  if (port == 0) {
    bound = server.bind_to_any_port(kLoopback);
  } else if (!server.bind_to_port(kLoopback, port)) {
    bound = -1;
  }
  if (bound > 0) {
    on_listening(bound);
    server.listen_after_bind();
  }
  return std::generic_category().message(errno);
}

}  // namespace schedlab::cli

#else

std::string schedlab::cli::ServeOnLoopback(uint16_t, const FindResource&, const std::function<void(int)>&) {
  return "this schedlab was built without cpp-httplib";
}

#endif
