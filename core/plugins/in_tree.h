#pragma once

#include "config/dialect.h"
#include "framework/registry.h"

namespace schedlab::plugins {

// The plugins of kube-scheduler. A program adds its own to the result, and gives that to RunOptions.
framework::Registry InTreeRegistry();

// The table of a release's plugins.
config::Dialect InTreeDialect(const config::Release& release = config::DefaultRelease());

// Adds those of the dialect's plugins that InTreeRegistry lacks, or has in another form.
void AddPluginsOf(const config::Dialect& dialect, framework::Registry& registry);

}  // namespace schedlab::plugins
