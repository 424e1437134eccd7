#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace schedlab {

namespace framework {
class Registry;
}

struct RunOptions {
  std::string kubernetes;        // A release, such as "1.34". If empty, the Scenario's or the default.
  std::optional<uint32_t> seed;  // If absent, the Scenario's or 1.
  std::string default_namespace = "default";
  // The plugins that a configuration may name. If null, the in-tree ones. Read only while a Run is
  // constructed.
  const framework::Registry* registry = nullptr;
};

}  // namespace schedlab
