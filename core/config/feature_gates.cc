#include "config/feature_gates.h"

#include <algorithm>
#include <array>

#include "api/names.h"
#include "config/behaviours.h"
#include "document/text.h"

namespace schedlab::config {
namespace {

constexpr std::string_view kGateStates =
#include "config/gates.inc"
    ;

// A behaviour with several rows needs all their gates.
struct GateRow {
  std::string_view gate;
  Behaviour behaviour;
  std::string_view since;  // If not from its first release on.
  std::string_view until;

  bool HoldsIn(const Release& release) const {
    return (since.empty() || !IsOlder(release.name, since)) &&
           (until.empty() || !IsOlder(until, release.name));
  }
};

// Before 1.34, the gates for devices belong to another API.
constexpr auto kGateRows = std::to_array<GateRow>({
    {"ContainerRestartRules", Behaviour::kContainerRestartRules},
    {"DRAAdminAccess", Behaviour::kAdminAccess, "1.34"},
    {"DRAConsumableCapacity", Behaviour::kConsumableCapacity},
    {"DRADeviceBindingConditions", Behaviour::kDeviceBindingConditions},
    {"DRADeviceTaintRules", Behaviour::kDeviceTaintRules},
    {"DRADeviceTaints", Behaviour::kDeviceTaints, "1.34"},
    {"DRADeviceTaints", Behaviour::kDeviceTaintRules, "1.34", "1.34"},
    {"DRAExtendedResource", Behaviour::kExtendedResourcesByDevices},
    {"DRAPartitionableDevices", Behaviour::kPartitionableDevices, "1.34"},
    {"DRAPrioritizedList", Behaviour::kPrioritizedList, "1.34"},
    {"DRAResourceClaimDeviceStatus", Behaviour::kDeviceBindingConditions, "1.34"},
    {"DRASchedulerFilterTimeout", Behaviour::kFilterTimeout},
    {"DynamicResourceAllocation", Behaviour::kDynamicResources, "1.34"},
    {"ImageVolume", Behaviour::kImageVolumes},
    {"InPlacePodLevelResourcesVerticalScaling", Behaviour::kPodLevelResize},
    {"InPlacePodVerticalScaling", Behaviour::kResizeHoldsResources},
    {"MatchLabelKeysInPodAffinity", Behaviour::kAffinityLabelKeys},
    {"MatchLabelKeysInPodTopologySpread", Behaviour::kSpreadLabelKeys},
    {"MatchLabelKeysInPodTopologySpreadSelectorMerge", Behaviour::kSpreadLabelKeysMerged},
    {"NodeDeclaredFeatures", Behaviour::kDeclaredFeatures},
    {"NodeInclusionPolicyInPodTopologySpread", Behaviour::kSpreadNodePolicies},
    {"OpportunisticBatching", Behaviour::kOpportunisticBatching},
    {"PodDeletionCost", Behaviour::kPodDeletionCost},
    {"PodLevelResources", Behaviour::kPodLevelResources},
    {"PodTopologyLabelsAdmission", Behaviour::kPodTopologyLabels},
    {"RelaxedServiceNameValidation", Behaviour::kRelaxedServiceNames},
    {"RestartAllContainersOnContainerExits", Behaviour::kRestartAllContainers},
    {"SchedulerPopFromBackoffQ", Behaviour::kPopFromBackoffQueue},
    {"SidecarContainers", Behaviour::kSidecarContainers},
    {"StorageCapacityScoring", Behaviour::kStorageCapacityScoring},
    {"TaintTolerationComparisonOperators", Behaviour::kTolerationComparisons},
    {"VolumeAttributesClass", Behaviour::kVolumeAttributesClass},
    {"VolumeCapacityPriority", Behaviour::kVolumeCapacityPriority},
    {"VolumeLimitScaling", Behaviour::kVolumeLimitScaling},
});

// Of a line of gates.inc. Nothing if the release lacks the gate.
std::optional<FeatureGate> ReadGate(std::string_view line, const Release& release) {
  constexpr std::string_view kLetters = "aAbBgGdDlL";
  constexpr std::array kStages = {"Alpha", "Beta", "GA", "Deprecated", "GA"};
  const std::string_view name = document::Take(line, ' ');
  const auto column = static_cast<size_t>(FindRelease(release.name) - Releases().data());
  const size_t state = line.empty() ? document::kNone : kLetters.find(document::Take(line, ' ')[column]);
  if (state == document::kNone) return std::nullopt;
  FeatureGate gate{name, kStages.at(state / 2), state % 2 == 1, state >= kLetters.find('l')};
  while (!line.empty()) {
    std::string_view since = document::Take(line, ' ');
    const std::string_view other = document::Take(since, '@');
    if (!IsOlder(release.name, since)) gate.needs.push_back(other);
  }
  const auto row = std::ranges::find_if(
      kGateRows, [&](const GateRow& one) { return one.gate == name && one.HoldsIn(release); });
  if (row != kGateRows.end()) gate.effect = InfoOf(row->behaviour).description;
  return gate;
}

std::string_view WithoutSpaces(std::string_view text) {
  document::TakeWhile(text, document::kSpace);
  return text.substr(0, text.find_last_not_of(document::kSpace) + 1);
}

}  // namespace

bool FeatureGate::IsOn(const GateSettings& settings) const {
  auto set = settings.find(std::string(name));
  if (set == settings.end() && (stage == "Alpha" || stage == "Beta"))
    set = settings.find("All" + std::string(stage));
  return set != settings.end() ? set->second : is_on;
}

std::vector<FeatureGate> GatesOf(const Release& release) {
  std::vector<FeatureGate> gates;
  for (std::string_view lines = kGateStates; !lines.empty();) {
    if (auto gate = ReadGate(document::Take(lines, '\n'), release)) gates.push_back(*std::move(gate));
  }
  return gates;
}

std::vector<FeatureGate> SwitchableGatesOf(const Release& release) {
  std::vector<FeatureGate> gates = GatesOf(release);
  std::erase_if(gates, [](const FeatureGate& one) { return one.locked || one.effect.empty(); });
  return gates;
}

std::vector<std::string_view> GatesBehind(Behaviour behaviour, const Release& release) {
  const std::vector<FeatureGate> gates = SwitchableGatesOf(release);
  std::vector<std::string_view> names;
  for (const GateRow& row : kGateRows) {
    if (row.behaviour == behaviour && row.HoldsIn(release) &&
        std::ranges::count(gates, row.gate, &FeatureGate::name) > 0)
      names.push_back(row.gate);
  }
  return names;
}

Release WithGates(Release release, const GateSettings& settings) {
  if (settings.empty()) return release;
  const std::vector<FeatureGate> gates = SwitchableGatesOf(release);
  std::map<Behaviour, bool> wanted;
  for (const GateRow& row : kGateRows) {
    const auto gate = std::ranges::find(gates, row.gate, &FeatureGate::name);
    if (gate != gates.end() && row.HoldsIn(release))
      wanted.try_emplace(row.behaviour, true).first->second &= gate->IsOn(settings);
  }
  for (const auto& [behaviour, is_on] : wanted) {
    if (release.Has(behaviour) != is_on) release = Switched(release, behaviour);
  }
  return release;
}

std::optional<std::string> ParseGates(std::string_view text, GateSettings& settings) {
  while (!text.empty()) {
    const std::string_view part = WithoutSpaces(document::Take(text, ','));
    if (part.empty()) continue;
    std::string_view rest = part;
    const std::string_view name = WithoutSpaces(document::Take(rest, '='));
    const std::string value = api::ToLower(WithoutSpaces(rest));
    if (name.empty() || !document::IsOneOf(value, "true t 1 false f 0")) return std::string(part);
    settings[std::string(name)] = document::IsOneOf(value, "true t 1");
  }
  return std::nullopt;
}

std::string ToString(const GateSettings& settings) {
  std::string text;
  for (const auto& [name, is_on] : settings)
    text.append(text.empty() ? "" : ",").append(name).append(is_on ? "=true" : "=false");
  return text;
}

}  // namespace schedlab::config
