#pragma once

#include <string>
#include <string_view>

#include "config/resolve_plugins.h"

// Endings for a message about a plugin that is not in the catalog.
namespace schedlab::config {

// "; did you mean ...?", or nothing.
std::string Suggest(std::string_view name, const PluginCatalog& catalog);
// How to get a plugin that the profile enables: by the legacy switch, or by a stand-in.
std::string WayForward(std::string_view name, const Profile& profile, const PluginCatalog& catalog);

}  // namespace schedlab::config
