#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <vector>

#include "api/forms.h"
#include "legacy/legacy.h"
#include "legacy/policy_parts.h"

namespace schedlab::legacy {
namespace {

using document::Field;
using document::Value;
using enum ExtensionPoint;

enum class Use : uint8_t { kIfListed, kByDefault, kAlways };

struct Predicate {
  std::string_view name;
  std::string_view plugin;
  Use use = Use::kIfListed;
};

// In running order, whatever the order in the Policy.
constexpr auto kPredicates = std::to_array<Predicate>({
    {"CheckNodeUnschedulable", "NodeUnschedulable", Use::kAlways},
    {"GeneralPredicates", "NodeResourcesFit", Use::kByDefault},
    {"GeneralPredicates", "NodeName", Use::kByDefault},
    {"GeneralPredicates", "NodePorts", Use::kByDefault},
    {"GeneralPredicates", "NodeAffinity", Use::kByDefault},
    {"HostName", "NodeName"},
    {"PodFitsHostPorts", "NodePorts"},
    {"PodFitsPorts", "NodePorts"},
    {"MatchNodeSelector", "NodeAffinity"},
    {"PodFitsResources", "NodeResourcesFit"},
    {"NoDiskConflict", "VolumeRestrictions", Use::kByDefault},
    {"PodToleratesNodeTaints", "TaintToleration", Use::kAlways},
    {"PodToleratesNodeNoExecuteTaints", "TaintToleration"},
    {"CheckNodeLabelPresence", "NodeLabel"},
    {"CheckServiceAffinity", "ServiceAffinity"},
    {"MaxEBSVolumeCount", "EBSLimits", Use::kByDefault},
    {"MaxGCEPDVolumeCount", "GCEPDLimits", Use::kByDefault},
    {"MaxCSIVolumeCountPred", "NodeVolumeLimits", Use::kByDefault},
    {"MaxAzureDiskVolumeCount", "AzureDiskLimits", Use::kByDefault},
    {"MaxCinderVolumeCount", "CinderLimits"},
    {"CheckVolumeBinding", "VolumeBinding", Use::kByDefault},
    {"NoVolumeZoneConflict", "VolumeZone", Use::kByDefault},
    {"CheckNodeMemoryPressure", "CheckNodeMemoryPressure"},
    {"CheckNodePIDPressure", "CheckNodePIDPressure"},
    {"CheckNodeDiskPressure", "CheckNodeDiskPressure"},
    {"EvenPodsSpread", "PodTopologySpread", Use::kByDefault},
    {"MatchInterPodAffinity", "InterPodAffinity", Use::kByDefault},
});

constexpr auto kWithPreFilter = std::to_array<std::string_view>(
    {"NodeResourcesFit", "NodePorts", "NodeAffinity", "VolumeRestrictions", "ServiceAffinity",
     "VolumeBinding", "PodTopologySpread", "InterPodAffinity"});

void EnableFilter(Profile& profile, const Plugin& plugin) {
  if (api::Contains(kWithPreFilter, plugin.name)) Enable(profile, kPreFilter, plugin);
  Enable(profile, kFilter, plugin);
  if (plugin.name != "VolumeBinding") return;
  Enable(profile, kReserve, plugin);
  Enable(profile, kPreBind, plugin);
}

// Adds the argument to `args`, and returns the built-in predicate that applies it.
std::string_view ReadPredicateArgument(Field argument, const PluginArgs& args) {
  std::vector<std::string> labels;
  bool presence = false;
  auto affinity = [&](Field given) { given.Read({{"labels", labels}}); };
  auto labels_presence = [&](Field given) { given.Read({{"labels", labels}, {"presence", presence}}); };
  argument.Read({{"serviceAffinity", affinity}, {"labelsPresence", labels_presence}});
  const bool is_affinity = !argument["serviceAffinity"].value().is_null();
  if (is_affinity != argument["labelsPresence"].value().is_null()) {
    argument.Fail(kInvalidConfiguration,
                  "exactly 1 predicate argument is required: serviceAffinity or labelsPresence");
  }
  if (is_affinity) {
    std::ranges::copy(labels, std::back_inserter(args.Of<plugins::ServiceAffinityArgs>().affinity_labels));
    return "CheckServiceAffinity";
  }
  auto& to = args.Of<plugins::NodeLabelArgs>();
  for (const std::string& label : labels) {
    if (api::Contains(presence ? to.absent_labels : to.present_labels, label)) {
      argument.Fail(kInvalidConfiguration,
                    fmt::format("the label {} is required to be both present and absent",
                                api::Quote(api::Mention(label, api::IsLabelKey))));
    }
    (presence ? to.present_labels : to.absent_labels).push_back(label);
  }
  return "CheckNodeLabelPresence";
}

}  // namespace

void TranslatePredicates(Field list, Profile& profile, Diagnostics& diagnostics) {
  std::vector<std::string_view> known;
  known.reserve(kPredicates.size());
  for (const Predicate& predicate : kPredicates) known.push_back(predicate.name);

  const bool given = list.Expect(document::Type::kList);
  std::map<std::string, Value, std::less<>> listed;
  for (const Value value : given ? list.value() : Value()) {
    const Field entry = list.At(value);
    std::string name;
    entry.Read({{"name", name}, "argument"});
    const bool built_in = api::Contains(known, name);
    if (!value["argument"].is_null()) {
      const std::string_view custom = ReadPredicateArgument(
          entry["argument"], built_in ? DialectOf(DefaultRelease(), true).DefaultArgs() : profile.args);
      if (built_in) diagnostics.push_back(IgnoredArgument(profile, value));
      listed.emplace(built_in ? std::string_view(name) : custom, value);
    } else if (name == "CheckNodeCondition") {
      diagnostics.push_back(
          Remark(profile, value, Severity::kWarning, "not-modelled",
                 "CheckNodeCondition is left out: a node that is not ready, or has no network, "
                 "keeps pods away only if it has the taint for that"));
    } else {
      if (!built_in) CheckUnknownName(entry, "predicate", known);
      listed.emplace(name, value);
    }
  }

  for (const auto& [name, plugin, use] : kPredicates) {
    const auto found = listed.find(name);
    if (found != listed.end()) {
      EnableFilter(profile, {.name = std::string(plugin), .origin = found->second});
    } else if (use == Use::kAlways || (use == Use::kByDefault && !given)) {
      EnableFilter(profile, {.name = std::string(plugin)});
    }
  }
  for (const auto& [name, origin] : listed) {
    if (!api::Contains(known, name)) Enable(profile, kFilter, {.name = name, .origin = origin});
  }
}

}  // namespace schedlab::legacy
