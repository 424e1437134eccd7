#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "config/configuration.h"
#include "framework/framework.h"
#include "framework/registry.h"

namespace schedlab::scheduler {

struct Profile {
  std::string scheduler_name;
  int32_t percentage_of_nodes_to_score;  // 0 lets it follow the size of the cluster.
  framework::Framework framework;
};

// Returns nothing, and reports why, where kube-scheduler would not start.
std::optional<std::vector<Profile>> BuildProfiles(const config::Configuration& configuration,
                                                  const config::Release& release,
                                                  const framework::Registry& registry,
                                                  Diagnostics& diagnostics);

}  // namespace schedlab::scheduler
