#include "api/scheduler_message.h"

#include <algorithm>
#include <array>

#include "api/forms.h"
#include "api/names.h"

namespace schedlab::api {
namespace {

constexpr std::string_view kNoNodeFits = " nodes are available: ";
constexpr std::string_view kWaitForVolumes = R"(running PreBind plugin "VolumeBinding": )";

// How the reasons of the modelled filters begin, in any release.
constexpr auto kModelledReasons = std::to_array<std::string_view>({
    "Too many pods",
    "node(s) were unschedulable",
    "node(s) had untolerated taint",
    "node(s) had taint",
    "that the pod didn't tolerate",
    "node(s) didn't match Pod's ",
    "node(s) didn't match node selector",
    "node(s) didn't match scheduler-enforced node affinity",
    "node(s) didn't match the requested ",
    "node(s) didn't match pod affinity",
    "node(s) didn't match pod anti-affinity",
    "node(s) didn't match pod topology spread constraints",
    "node(s) didn't match PersistentVolume's node affinity",
    "node(s) didn't satisfy existing pods anti-affinity rules",
    "node(s) didn't satisfy plugin(s) [NodeAffinity",
    "node(s) didn't satisfy plugin(s) [VolumeBinding",
    "node(s) didn't have free ports",
    "node(s) didn't find available persistent volumes to bind",
    "node(s) did not have enough free storage",
    "node(s) had volume node affinity conflict",
    "node(s) had no available disk",
    "node(s) had no available volume zone",
    "node(s) exceed max volume count",
    "node(s) unavailable due to one or more pvc(s)",
    "node(s) unavailable due to PersistentVolumeClaim",
    "node has pod using PersistentVolumeClaim",
    "node is filtered out by the prefilter result",
    "pod affinity terms conflict",
    "pod has unbound immediate PersistentVolumeClaims",
    "persistentvolume",
    "PersistentVolume",
    "storageclass.storage.k8s.io ",
    "waiting for ephemeral volume controller",
    "looking up PVC ",
    "PVC ",
    "cannot allocate all claims",
    "timed out trying to allocate devices",
    "resourceclaim",
    "resource claim ",
    "ResourceClaim ",
    "could not find ResourceClaim ",
    "request ",
    "preemption: ",  // Some releases gave no reason before it.
});

constexpr auto kModelledFilters = std::to_array<std::string_view>(
    {"NodeAffinity", "InterPodAffinity", "PodTopologySpread", "VolumeBinding", "VolumeZone",
     "VolumeRestrictions", "NodeVolumeLimits", "DynamicResources"});

// With or without the count of nodes before it.
bool IsModelledReason(std::string_view reason) {
  reason.remove_prefix(std::min(reason.size(), reason.find_first_not_of("0123456789 ")));
  constexpr std::string_view kLacks = "Insufficient ";
  if (reason.starts_with(kLacks)) return IsLabelKey(reason.substr(kLacks.size()));
  return reason.empty() ||
         std::ranges::any_of(kModelledReasons, [&](std::string_view one) { return reason.starts_with(one); });
}

// Up to the cause, or empty.
std::string OpeningOfFilterError(std::string_view text) {
  for (const std::string_view filter : kModelledFilters) {
    const std::string name = '"' + std::string(filter) + '"';
    for (const std::string& opening :
         {"running PreFilter plugin " + name + ": ", "running PreScore plugin " + name + ": ",
          "running " + name + " filter plugin: "}) {
      if (text.starts_with(opening)) return opening;
    }
  }
  return {};
}

}  // namespace

SchedulerMessage ReadSchedulerMessage(std::string_view text) {
  using enum SchedulerMessage;
  if (text.starts_with(kWaitForVolumes)) return kBindingVolumes;
  if (text.starts_with("running ")) return OpeningOfFilterError(text).empty() ? kOther : kFilterError;
  const size_t opening = text.find(kNoNodeFits);
  if (!text.starts_with("0/") || opening == std::string_view::npos) return kOther;
  // The first sentence has the reasons, and the rest is on preemption.
  text.remove_prefix(opening + kNoNodeFits.size());
  text = text.substr(0, text.find(". "));
  text = text.substr(0, text.find_last_not_of('.') + 1);
  return std::ranges::all_of(Split(text, ", "), IsModelledReason) ? kOther : kForeignRule;
}

std::string PlainSchedulerMessage(std::string_view text) {
  const std::string hidden(kHidden);
  switch (ReadSchedulerMessage(text)) {
    case SchedulerMessage::kForeignRule: {
      const std::string_view counts = text.substr(0, text.find(kNoNodeFits));
      return std::string(counts.size() <= 7 && ParseWholeNumber(counts.substr(2)) ? counts : "0/0") +
             std::string(kNoNodeFits) + hidden + ".";
    }
    case SchedulerMessage::kFilterError:
      return OpeningOfFilterError(text) + hidden;
    case SchedulerMessage::kBindingVolumes: {
      const std::string timeout = std::string(kWaitForVolumes) + "binding volumes: context deadline exceeded";
      return text == timeout ? timeout : std::string(kWaitForVolumes) + hidden;
    }
    case SchedulerMessage::kOther:
      break;
  }
  return {};
}

}  // namespace schedlab::api
