#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "cli/serve/peer.h"

namespace schedlab::cli {

struct Resource {
  std::string type;
  std::string body;
  int status = 200;
};

// Given the path. Asking for the peer takes a search.
using FindResource = std::function<std::optional<Resource>(const std::string&, const std::function<Peer()>&)>;

// Answers GET on 127.0.0.1 until the process ends, and only to a request that names loopback as its Host, so
// that another site cannot reach it through a name of its own. `find` is called for one request at a time.
// Port 0 is any free one. Returns only if it cannot listen, with the reason.
std::string ServeOnLoopback(uint16_t port, const FindResource& find,
                            const std::function<void(int port)>& on_listening);

}  // namespace schedlab::cli
