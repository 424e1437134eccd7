#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.h"
#include "config/release.h"
#include "document/diagnostic.h"
#include "framework/framework.h"
#include "framework/registry.h"
#include "scheduler/profile.h"
#include "suite/case.h"

namespace schedlab::conformance {

// Fills `errors` with all that kube-scheduler would find in the arguments of an enabled plugin.
void ValidateArgs(std::string_view plugin, const config::PluginArgs& args, api::FieldErrors& errors);

// The in-tree and the legacy plugins.
framework::Registry AllPlugins(const config::Release& release = config::DefaultRelease());

// The configuration, which may be absent, with the apiVersion and kind that it lacks.
document::Value WithType(Case& test, document::Value configuration);

struct Profiles {
  std::optional<config::Configuration> configuration;  // Nothing if it could not be read.
  std::vector<scheduler::Profile> profiles;            // Empty where kube-scheduler would not start.
  Diagnostics diagnostics;
};

// From a KubeSchedulerConfiguration, which needs no apiVersion or kind, or a Policy. An absent value is the
// default configuration. A refusal is an answer, and is in `diagnostics`.
Profiles TryProfiles(Case& test, document::Value configuration, const framework::Registry& registry,
                     bool legacy = false);
// The same, but a refusal throws BadCase.
Profiles RequireProfiles(Case& test, document::Value configuration, const framework::Registry& registry,
                         bool legacy = false);

// A profile of one plugin, at each of its points. `name` is a string of the case, and `args` may be absent.
// Returns nothing, and fills `errors`, if the arguments are not valid.
std::optional<framework::Framework> ProfileOfOne(Case& test, document::Value name, document::Value args,
                                                 const config::Release& release,
                                                 std::vector<std::string>& errors);

}  // namespace schedlab::conformance
