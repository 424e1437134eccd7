#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace schedlab::cli {

struct Resource {
  std::string type;
  std::string body;
  int status = 200;
};

// Answers GET on 127.0.0.1 until the process ends, and only to a request that names loopback as its Host, so
// that another site cannot reach it through a name of its own. `find` is given the path, one call at a time.
// Port 0 is any free one. Returns only if it cannot listen, with the reason.
std::string ServeOnLoopback(uint16_t port,
                            const std::function<std::optional<Resource>(const std::string&)>& find,
                            const std::function<void(int port)>& on_listening);

}  // namespace schedlab::cli
