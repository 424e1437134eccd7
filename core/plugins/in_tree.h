#pragma once

#include "framework/registry.h"

namespace schedlab::plugins {

// The plugins of kube-scheduler. A program adds its own to the result, and gives that to RunOptions.
framework::Registry InTreeRegistry();

// Adds the plugins that the release has and the default release has not.
void AddPluginsOf(const config::Release& release, framework::Registry& registry);

}  // namespace schedlab::plugins
