#pragma once

#include <array>
#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "config/configuration.h"
#include "document/diagnostic.h"

namespace schedlab::config {

// The extension points that each registered plugin implements, by plugin name.
using PluginCatalog = std::map<std::string, std::bitset<kExtensionPointCount>, std::less<>>;

// Each extension point's plugins in running order. Those of Score have their final weight.
using ResolvedPlugins = std::array<std::vector<Plugin>, kExtensionPointCount>;

// Expands multiPoint, and returns one entry for each profile. Returns nothing, and reports why, where
// kube-scheduler would fail to build its profiles: an unknown plugin, no binder, two queue sorts.
std::optional<std::vector<ResolvedPlugins>> ResolvePlugins(const Configuration& configuration,
                                                           const PluginCatalog& catalog,
                                                           Diagnostics& diagnostics);

}  // namespace schedlab::config
