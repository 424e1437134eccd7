#include <fmt/format.h>

#include "api/well_known.h"
#include "config/dialect.h"
#include "document/parse.h"
#include "simulation/input_parts.h"

namespace schedlab::simulation {
namespace {

using config::ExtensionPoint;
using config::Profile;

constexpr std::string_view kFitPlugin = "NodeResourcesFit";

config::PluginSet& PluginsAt(Profile& profile, ExtensionPoint point) {
  return profile.points.at(static_cast<size_t>(point));
}

// The fullest node wins, as in OpenShift's HighNodeUtilization.
void MakePacking(Profile& profile) {
  static const std::shared_ptr<const document::Tree> kArguments = [] {
    Diagnostics none;
    return document::Parse({}, R"({"scoringStrategy": {"type": "MostAllocated"}})", none);
  }();
  Diagnostics none;
  document::Decoding decoding{.root = *kArguments->documents().begin(), .diagnostics = none};
  profile.args.Read({decoding.root, decoding}, kFitPlugin);
  PluginsAt(profile, ExtensionPoint::kScore) = {.enabled = {{std::string(kFitPlugin), 5}},
                                                .disabled = {{"NodeResourcesBalancedAllocation"}}};
}

// All profiles share one queue, so a default profile cannot stand beside one that sorts otherwise.
bool SortsByPriority(Profile& profile) {
  const config::PluginSet& own = PluginsAt(profile, ExtensionPoint::kQueueSort);
  return own.FindEnabled("PrioritySort") != nullptr ||
         (own.disabled.empty() && profile.multi_point.FindEnabled("PrioritySort") != nullptr);
}

// Null if the configuration has that profile already, or no room for it.
Profile* AddProfile(config::Configuration& configuration, std::string_view name,
                    const config::Dialect& dialect) {
  std::vector<Profile>& profiles = configuration.profiles;
  if (std::ranges::find(profiles, name, &Profile::scheduler_name) != profiles.end() ||
      !SortsByPriority(profiles[0]))
    return nullptr;
  Profile& added = profiles.emplace_back(config::DefaultConfiguration(dialect).profiles[0]);
  added.scheduler_name = name;
  return &added;
}

// The first pod or template that asks for the scheduler. Null if none does.
const api::Pod* FirstClientOf(std::string_view scheduler, const Input& input) {
  const auto client = [&](const api::DecodedObject& decoded) -> const api::Pod* {
    const api::Pod* pod = nullptr;
    if (const auto* own = std::get_if<api::Ref<api::Pod>>(&decoded.object)) pod = own->get();
    if (const auto* workload = std::get_if<api::Ref<api::Workload>>(&decoded.object))
      pod = (*workload)->pod_template.get();
    return pod != nullptr && pod->SchedulerName() == scheduler ? pod : nullptr;
  };
  for (const api::DecodedObject* decoded : input.objects) {
    if (const api::Pod* pod = client(*decoded)) return pod;
  }
  for (const auto& step : input.steps) {
    for (const api::DecodedObject& decoded : step->manifest.objects) {
      if (const api::Pod* pod = client(decoded)) return pod;
    }
  }
  return nullptr;
}

void AddGkeProfile(const config::Dialect& dialect, Input& input) {
  Profile* profile = AddProfile(*input.configuration, config::kGkeScheduler, dialect);
  if (profile == nullptr) return;
  MakePacking(*profile);
  const api::Pod* client = FirstClientOf(config::kGkeScheduler, input);
  if (client == nullptr) return;
  input.diagnostics.push_back(client->metadata.Diagnose(
      Severity::kNote, "provider",
      fmt::format(
          "GKE does not publish the weights of {}, so these are a guess: MostAllocated with weight 5, and no "
          "balanced allocation. A pod may go to another of the nodes that it fits on",
          config::kGkeScheduler),
      "spec.schedulerName"));
}

}  // namespace

void SetOpenShiftProfile(std::string_view name, Profile& profile) {
  if (name == "HighNodeUtilization") MakePacking(profile);
  if (name != "NoScoring") return;
  PluginsAt(profile, ExtensionPoint::kPreScore).disabled = {{"*"}};
  PluginsAt(profile, ExtensionPoint::kScore).disabled = {{"*"}};
}

void AddProviderProfiles(const config::Dialect& dialect, bool from_provider, Input& input) {
  if (input.settings.provider == config::Provider::kGke) AddGkeProfile(dialect, input);
  if (input.settings.provider != config::Provider::kAks) return;
  if (from_provider) AddProfile(*input.configuration, api::kDefaultSchedulerName, dialect);
  AddProfile(*input.configuration, config::kAksScheduler, dialect);
}

}  // namespace schedlab::simulation
