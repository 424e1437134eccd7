#include "scheduler/profile.h"

namespace schedlab::scheduler {

std::optional<std::vector<Profile>> BuildProfiles(const config::Configuration& configuration,
                                                  const config::Release& release,
                                                  const framework::Registry& registry,
                                                  Diagnostics& diagnostics) {
  auto resolved = config::ResolvePlugins(configuration, registry.Catalog(), diagnostics);
  if (!resolved) return std::nullopt;
  std::vector<Profile> profiles;
  Diagnostics from_plugins;
  for (const config::Profile& profile : configuration.profiles) {
    framework::PluginSet plugins(std::move((*resolved)[profiles.size()]), registry, release, profile.args,
                                 from_plugins);
    profiles.push_back(
        {profile.scheduler_name,
         profile.percentage_of_nodes_to_score.value_or(configuration.percentage_of_nodes_to_score),
         framework::Framework(std::move(plugins))});
  }
  diagnostics.insert(diagnostics.end(), from_plugins.begin(), from_plugins.end());
  if (HasErrors(from_plugins)) return std::nullopt;
  return profiles;
}

}  // namespace schedlab::scheduler
