#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "simulation/input.h"

// The choices that LoadInput makes. Each has a file of its name.
namespace schedlab::simulation {

// The objects as they are applied: the baseline's before the others, and of each a dump's first. No object
// from a cluster comes after a manifest of its name, which it would displace. Otherwise they keep their
// order. The nodes of a pool that a later pool of that name replaces are left out, and so are those of one
// that only adds to a node group.
std::vector<const api::DecodedObject*> OrderObjects(const Manifests& manifests, const RunOptions& options);

// The release that the option asks for, or else the Scenario, or else that of the newest kubelet, or else the
// default. For one outside the table, the nearest. Null if what was asked for is not a version.
const config::Release* ChooseRelease(std::string_view option, document::Value in_scenario,
                                     std::span<const api::DecodedObject* const> objects,
                                     Diagnostics& diagnostics);

// Sets input.feature_gates: the Scenario's, and over those the option's. Returns false if any is refused.
bool ChooseGates(const config::GateSettings& option, document::Value scenario, const config::Release& release,
                 Input& input);

// A provider's own object for the scheduler's settings.
struct ProviderObject {
  document::Value value;  // Absent if the input has none that the provider reads.
  const api::Manifest* manifest = nullptr;
  std::string profile;         // OpenShift's.
  document::Value raw_config;  // AKS's.
};

// Sets the provider of input.settings: the one that was asked for, or else that of the first node that shows
// one, or else the one whose object is in the input. OpenShift's object gives the default node selector too.
ProviderObject ChooseProvider(std::optional<config::Provider> asked, Input& input);

// These two are in provider_profiles.cc. The first takes a default profile.
void SetOpenShiftProfile(std::string_view name, config::Profile& profile);
// Those that the provider runs beside input.configuration, which may have come from its own object.
void AddProviderProfiles(const config::Dialect& dialect, bool from_provider, Input& input);

// Sets input.loads, once it has its steps.
void ReadLoads(const RunOptions& options, Input& input);

// The ConfigMap that the user points at.
struct ConfigMapReference {
  std::string text;  // [NAMESPACE/]NAME. Empty if there is none.
  Position position;
};

// Of several documents of a kind that a run has only one of, the last counts. The others get a warning.
document::Value Last(const std::vector<document::Value>& documents, Diagnostics& diagnostics);

// Finds the scheduler's configuration or Policy among the manifests, and sets input.configuration unless it
// is refused. It takes the place of what the provider's object says. A Policy also sets input.legacy.
void ChooseConfiguration(const ConfigMapReference& wanted, const ProviderObject& of_provider,
                         std::string_view default_namespace, Input& input);

}  // namespace schedlab::simulation
