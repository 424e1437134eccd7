#pragma once

#include <span>
#include <string>

#include "config/configuration.h"
#include "config/resolve_plugins.h"

namespace schedlab::result {

// A v1 KubeSchedulerConfiguration that leaves nothing to a default or to multiPoint. `plugins` has an entry
// for each profile.
std::string ConfigurationToJson(const config::Configuration& configuration,
                                std::span<const config::ResolvedPlugins> plugins);

}  // namespace schedlab::result
