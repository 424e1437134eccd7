#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "document/tree.h"

namespace schedlab::cel {
class Regex;
}

namespace schedlab::autoscaler {

// The ConfigMap of the priority expander.
class Priorities {
 public:
  static constexpr std::string_view kName = "cluster-autoscaler-priority-expander";

  // Returns why the autoscaler would ignore it, and then stays empty.
  std::string Read(document::Value config_map);

  // The highest with an expression that matches a part of one of a pool's names.
  std::optional<int64_t> Of(std::span<const std::string> names) const;

 private:
  std::vector<std::pair<int64_t, std::shared_ptr<const cel::Regex>>> patterns_;
};

}  // namespace schedlab::autoscaler
