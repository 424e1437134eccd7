#include <fmt/format.h>

#include <set>
#include <utility>
#include <vector>

#include "api/forms.h"
#include "config/behaviours.h"
#include "config/sections.h"

namespace schedlab::config {
namespace {

using document::Field;
using document::Member;
using document::Value;

// Reads the members beside apiVersion and kind, which arguments may have or leave out.
void ReadArgs(Field field, std::string_view plugin, bool legacy, std::vector<Member> members) {
  std::string api_version;
  std::string kind;
  members.insert(members.end(), {{"apiVersion", api_version}, {"kind", kind}});
  field.Read(members);
  if (!kind.empty() && kind != fmt::format("{}Args", plugin)) {
    field["kind"].Fail(kInvalidConfiguration,
                       fmt::format("args for plugin {0} were not of type {0}Args.{1}, got {2}.{1}", plugin,
                                   kGroup, api::Mention(kind, api::IsWord)));
  }
  if (!api_version.empty() && api_version != kApiVersion && !(legacy && IsBeta(api_version))) {
    field["apiVersion"].Fail(
        kInvalidConfiguration,
        fmt::format("no kind \"{}Args\" is registered for version {}; use {}", plugin,
                    api::Quote(api::Mention(api_version, api::IsApiVersion)), kApiVersion));
  }
}

void DecodeScoringStrategy(Field field, ScoringStrategy& out) {
  out.type.clear();  // Only a strategy that is left out altogether has a default type.
  auto ratio = [&](Field parameters) { parameters.Read({{"shape", out.shape.emplace()}}); };
  field.Read({{"type", out.type}, {"resources", out.resources}, {"requestedToCapacityRatio", ratio}});
  DefaultResources(out.resources);
}

// The YAML reader of kube-scheduler refuses these even in arguments that nothing decodes.
void RefuseRepeatedKeys(Field field) {
  std::set<std::string_view> keys;
  for (const Value child : field.value()) {
    if (field.value().type() == document::Type::kMap && !keys.insert(child.key()).second) {
      field.At(child).ReportRepeatedKey();
    }
    RefuseRepeatedKeys(field.At(child));
  }
}

// False if the plugin is not a legacy one that has arguments.
bool DecodeLegacyArgs(Field field, std::string_view plugin, LegacyArgs& out) {
  const auto read = [&](std::initializer_list<Member> members) { ReadArgs(field, plugin, true, members); };
  if (plugin == "NodeLabel") {
    read({{"presentLabels", out.node_label.present_labels},
          {"absentLabels", out.node_label.absent_labels},
          {"presentLabelsPreference", out.node_label.present_labels_preference},
          {"absentLabelsPreference", out.node_label.absent_labels_preference}});
  } else if (plugin == "ServiceAffinity") {
    read({{"affinityLabels", out.service_affinity.affinity_labels},
          {"antiAffinityLabelsPreference", out.service_affinity.anti_affinity_labels_preference}});
  } else if (plugin == "NodeResourcesLeastAllocated") {
    read({{"resources", out.least_allocated.resources}});
    DefaultResources(out.least_allocated.resources);
  } else if (plugin == "NodeResourcesMostAllocated") {
    read({{"resources", out.most_allocated.resources}});
    DefaultResources(out.most_allocated.resources);
  } else if (plugin == "RequestedToCapacityRatio") {
    ScoringStrategy& args = out.requested_to_capacity_ratio;
    read({{"shape", *args.shape}, {"resources", args.resources}});
    DefaultResources(args.resources);
  } else {
    return false;
  }
  return true;
}

}  // namespace

void DefaultResources(std::vector<ResourceSpec>& resources) {
  if (resources.empty()) resources = ScoringStrategy().resources;
}

void Decode(Field field, ResourceSpec& out) {
  field.Read({{"name", out.name}, {"weight", out.weight}});
  if (out.weight == 0) out.weight = 1;
}

void Decode(Field field, UtilizationShapePoint& out) {
  field.Read({{"utilization", out.utilization}, {"score", out.score}});
}

void DecodeArgs(Field field, std::string_view plugin, bool legacy, PluginArgs& out, const Release& release) {
  out.written[plugin] = field.value();
  const auto read = [&](std::initializer_list<Member> members) { ReadArgs(field, plugin, legacy, members); };
  if (plugin == "NodeResourcesFit") {
    NodeResourcesFitArgs& args = out.node_resources_fit;
    auto strategy = [&](Field given) { DecodeScoringStrategy(given, args.scoring_strategy); };
    read({{"ignoredResources", args.ignored_resources},
          {"ignoredResourceGroups", args.ignored_resource_groups},
          {"scoringStrategy", strategy}});
  } else if (plugin == "NodeResourcesBalancedAllocation") {
    read({{"resources", out.node_resources_balanced_allocation.resources}});
    DefaultResources(out.node_resources_balanced_allocation.resources);
  } else if (plugin == "NodeAffinity") {
    read({{"addedAffinity", out.node_affinity.added_affinity}});
  } else if (plugin == "PodTopologySpread") {
    PodTopologySpreadArgs& args = out.pod_topology_spread;
    read({{"defaultConstraints", args.default_constraints}, {"defaultingType", args.defaulting_type}});
    if (args.defaulting_type.empty()) args.defaulting_type = PodTopologySpreadArgs().defaulting_type;
  } else if (plugin == "InterPodAffinity") {
    InterPodAffinityArgs& args = out.inter_pod_affinity;
    read({{"hardPodAffinityWeight", args.hard_pod_affinity_weight},
          {"ignorePreferredTermsOfExistingPods", args.ignore_preferred_terms_of_existing_pods}});
  } else if (plugin == "DefaultPreemption") {
    read({{"minCandidateNodesPercentage", out.default_preemption.min_candidate_nodes_percentage},
          {"minCandidateNodesAbsolute", out.default_preemption.min_candidate_nodes_absolute}});
  } else if (plugin == "VolumeBinding") {
    read({{"bindTimeoutSeconds", out.volume_binding.bind_timeout_seconds},
          {"shape", out.volume_binding.shape}});
  } else if (plugin == "DynamicResources" && release.Has(Behaviour::kDynamicResources)) {
    std::vector<Member> members = {{"filterTimeout", out.dynamic_resources.filter_timeout}};
    if (release.Has(Behaviour::kBindingTimeout))
      members.emplace_back("bindingTimeout", out.dynamic_resources.binding_timeout);
    ReadArgs(field, plugin, legacy, std::move(members));
  } else if (!legacy || !DecodeLegacyArgs(field, plugin, out.legacy)) {
    RefuseRepeatedKeys(field);
  }
}

}  // namespace schedlab::config
