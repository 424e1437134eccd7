#pragma once

#include "framework/registry.h"

namespace schedlab::plugins {

// Adds the plugins of config::kLegacyPlugins, replacing any of the same name.
void AddLegacyPlugins(framework::Registry& registry);

}  // namespace schedlab::plugins
