#pragma once

#include <string>

namespace schedlab {

namespace config {
struct Extender;
}

// Carries calls to real extenders. The core opens no socket itself.
class ExtenderTransport {
 public:
  struct Reply {
    int status = 0;    // The HTTP status, or 0 if there was no reply.
    std::string body;  // Without a reply, the cause: "connection refused".
  };

  virtual ~ExtenderTransport() = default;

  // Posts `json` to `url`, within the extender's httpTimeout and with its TLS settings.
  virtual Reply Post(const config::Extender& extender, const std::string& url, const std::string& json) = 0;
};

}  // namespace schedlab
