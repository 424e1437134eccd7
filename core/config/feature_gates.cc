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
  std::string_view effect;  // In the gate's first row.
  std::string_view since;   // If not from its first release on.
  std::string_view until;

  bool HoldsIn(const Release& release) const {
    return (since.empty() || !IsOlder(release.name, since)) &&
           (until.empty() || !IsOlder(until, release.name));
  }
};

// Before 1.34, the gates for devices belong to another API.
constexpr auto kGateRows = std::to_array<GateRow>({
    {"ContainerRestartRules", Behaviour::kContainerRestartRules,
     "A container may have its own restartPolicy and restartPolicyRules."},
    {"DRAAdminAccess", Behaviour::kAdminAccess,
     "A request may have adminAccess, which takes a device though another claim holds it.", "1.34"},
    {"DRAConsumableCapacity", Behaviour::kConsumableCapacity,
     "Several claims may share a device, each with a part of its capacity."},
    {"DRADeviceBindingConditions", Behaviour::kDeviceBindingConditions,
     "A device may have bindingConditions and bindsToNode."},
    {"DRADeviceTaintRules", Behaviour::kDeviceTaintRules,
     "A DeviceTaintRule taints the devices that it selects."},
    {"DRADeviceTaints", Behaviour::kDeviceTaints, "A device's taints keep requests off, and evict pods.",
     "1.34"},
    {"DRADeviceTaints", Behaviour::kDeviceTaintRules, {}, "1.34", "1.34"},
    {"DRAExtendedResource", Behaviour::kExtendedResourcesByDevices,
     "A DeviceClass can supply an extended resource that a node does not list."},
    {"DRAPartitionableDevices", Behaviour::kPartitionableDevices,
     "Devices may consume shared counters, and choose their nodes one by one.", "1.34"},
    {"DRAPrioritizedList", Behaviour::kPrioritizedList,
     "A request may list alternatives under firstAvailable.", "1.34"},
    {"DRAResourceClaimDeviceStatus", Behaviour::kDeviceBindingConditions,
     "Drivers may report on a claim's devices, as binding conditions need.", "1.34"},
    {"DRASchedulerFilterTimeout", Behaviour::kFilterTimeout,
     "A search for devices ends at the filterTimeout of DynamicResources."},
    {"DynamicResourceAllocation", Behaviour::kDynamicResources,
     "Pods may have resource claims, and the scheduler gives those their devices.", "1.34"},
    {"ImageVolume", Behaviour::kImageVolumes, "A volume's source may be an image."},
    {"InPlacePodLevelResourcesVerticalScaling", Behaviour::kPodLevelResize,
     "A pod whose own resources are being resized counts the larger amount."},
    {"InPlacePodVerticalScaling", Behaviour::kResizeHoldsResources,
     "A container that is being resized counts the larger amount."},
    {"MatchLabelKeysInPodAffinity", Behaviour::kAffinityLabelKeys,
     "A pod affinity term may have matchLabelKeys and mismatchLabelKeys."},
    {"MatchLabelKeysInPodTopologySpread", Behaviour::kSpreadLabelKeys,
     "A spread constraint may have matchLabelKeys."},
    {"MatchLabelKeysInPodTopologySpreadSelectorMerge", Behaviour::kSpreadLabelKeysMerged,
     "The API server merges a spread constraint's matchLabelKeys into its selector."},
    {"NodeDeclaredFeatures", Behaviour::kDeclaredFeatures,
     "A pod goes only to nodes that declare the features that it needs."},
    {"NodeInclusionPolicyInPodTopologySpread", Behaviour::kSpreadNodePolicies,
     "A spread constraint may have a nodeAffinityPolicy and a nodeTaintsPolicy."},
    {"OpportunisticBatching", Behaviour::kOpportunisticBatching,
     "Equal pods may share one ranking of the nodes. This only gets a note."},
    {"PodDeletionCost", Behaviour::kPodDeletionCost,
     "A ReplicaSet that shrinks deletes the pods with the lowest pod-deletion-cost first."},
    {"PodLevelResources", Behaviour::kPodLevelResources, "A pod's own spec.resources counts."},
    {"PodTopologyLabelsAdmission", Behaviour::kPodTopologyLabels,
     "A pod gets its node's zone and region labels. This only gets a warning."},
    {"RelaxedServiceNameValidation", Behaviour::kRelaxedServiceNames,
     "A Service's name may start with a digit."},
    {"RestartAllContainersOnContainerExits", Behaviour::kRestartAllContainers,
     "A container's restart rule may have the action RestartAllContainers."},
    {"SchedulerPopFromBackoffQ", Behaviour::kPopFromBackoffQueue,
     "An idle scheduler retries a pod before its back-off has run out."},
    {"SidecarContainers", Behaviour::kSidecarContainers,
     "An init container with restartPolicy: Always runs beside the containers."},
    {"StorageCapacityScoring", Behaviour::kStorageCapacityScoring,
     "VolumeBinding prefers the node with the most storage left."},
    {"TaintTolerationComparisonOperators", Behaviour::kTolerationComparisons,
     "A toleration may compare a taint's value with Lt and Gt."},
    {"VolumeAttributesClass", Behaviour::kVolumeAttributesClass,
     "A claim binds only to a volume with its volumeAttributesClassName."},
    {"VolumeCapacityPriority", Behaviour::kVolumeCapacityPriority,
     "VolumeBinding prefers the node whose volumes fit the claims most closely."},
    {"VolumeLimitScaling", Behaviour::kVolumeLimitScaling,
     "A pod is kept off nodes that lack the CSI driver of its volume."},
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
  if (row != kGateRows.end()) gate.effect = row->effect;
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
