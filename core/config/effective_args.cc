// The reverse of decode_args.cc.
#include <string>
#include <vector>

#include "config/sections.h"

namespace schedlab::config {
namespace {

using document::Tree;
using document::Type;
using document::Value;

void Put(Tree& out, std::string_view key, const std::string& text) { out.Add(key, Type::kString, text); }

void Put(Tree& out, std::string_view key, int64_t number) {
  out.Add(key, Type::kNumber, std::to_string(number));
}

void Put(Tree& out, std::string_view key, const ResourceSpec& resource) {
  out.Open(key, Type::kMap);
  Put(out, "name", resource.name);
  Put(out, "weight", resource.weight);
  out.Close();
}

void Put(Tree& out, std::string_view key, const UtilizationShapePoint& point) {
  out.Open(key, Type::kMap);
  Put(out, "utilization", point.utilization);
  Put(out, "score", point.score);
  out.Close();
}

template <typename T>
void Put(Tree& out, std::string_view key, const std::vector<T>& list) {
  out.Open(key, Type::kList);
  for (const T& element : list) Put(out, {}, element);
  out.Close();
}

// For a member that has no defaults inside it.
void PutAsWritten(Tree& out, std::string_view key, Value args, Type container) {
  if (args[key].is_null()) {
    out.Open(key, container);
    out.Close();
  } else {
    out.Copy(key, args[key]);
  }
}

void PutFit(Tree& out, const NodeResourcesFitArgs& args) {
  Put(out, "ignoredResources", args.ignored_resources);
  Put(out, "ignoredResourceGroups", args.ignored_resource_groups);
  out.Open("scoringStrategy", Type::kMap);
  Put(out, "type", args.scoring_strategy.type);
  Put(out, "resources", args.scoring_strategy.resources);
  if (args.scoring_strategy.shape) {
    out.Open("requestedToCapacityRatio", Type::kMap);
    Put(out, "shape", *args.scoring_strategy.shape);
    out.Close();
  }
  out.Close();
}

void PutLegacyArgs(Tree& out, std::string_view plugin, const LegacyArgs& args) {
  if (plugin == "NodeLabel") {
    Put(out, "presentLabels", args.node_label.present_labels);
    Put(out, "absentLabels", args.node_label.absent_labels);
    Put(out, "presentLabelsPreference", args.node_label.present_labels_preference);
    Put(out, "absentLabelsPreference", args.node_label.absent_labels_preference);
  } else if (plugin == "ServiceAffinity") {
    Put(out, "affinityLabels", args.service_affinity.affinity_labels);
    Put(out, "antiAffinityLabelsPreference", args.service_affinity.anti_affinity_labels_preference);
  } else if (plugin == "NodeResourcesLeastAllocated") {
    Put(out, "resources", args.least_allocated.resources);
  } else if (plugin == "NodeResourcesMostAllocated") {
    Put(out, "resources", args.most_allocated.resources);
  } else if (plugin == "RequestedToCapacityRatio") {
    Put(out, "shape", *args.requested_to_capacity_ratio.shape);
    Put(out, "resources", args.requested_to_capacity_ratio.resources);
  }
}

}  // namespace

Value EffectiveArgs(std::string_view plugin, const PluginArgs& args, bool legacy, Tree& out) {
  const Value written = args.written.Get(plugin);
  const Value effective = out.Open({}, Type::kMap);
  if (plugin == "NodeResourcesFit") {
    PutFit(out, args.node_resources_fit);
  } else if (plugin == "NodeResourcesBalancedAllocation") {
    Put(out, "resources", args.node_resources_balanced_allocation.resources);
  } else if (plugin == "NodeAffinity") {
    PutAsWritten(out, "addedAffinity", written, Type::kMap);
  } else if (plugin == "PodTopologySpread") {
    Put(out, "defaultingType", args.pod_topology_spread.defaulting_type);
    PutAsWritten(out, "defaultConstraints", written, Type::kList);
  } else if (plugin == "InterPodAffinity") {
    Put(out, "hardPodAffinityWeight", args.inter_pod_affinity.hard_pod_affinity_weight);
    out.Add("ignorePreferredTermsOfExistingPods", Type::kBool,
            args.inter_pod_affinity.ignore_preferred_terms_of_existing_pods ? "true" : "false");
  } else if (plugin == "DefaultPreemption") {
    Put(out, "minCandidateNodesPercentage", args.default_preemption.min_candidate_nodes_percentage);
    Put(out, "minCandidateNodesAbsolute", args.default_preemption.min_candidate_nodes_absolute);
  } else if (plugin == "VolumeBinding") {
    Put(out, "bindTimeoutSeconds", args.volume_binding.bind_timeout_seconds);
  } else if (plugin == "DynamicResources") {
    Put(out, "filterTimeout", args.dynamic_resources.filter_timeout.ToString());
    if (const auto timeout = args.dynamic_resources.binding_timeout)
      Put(out, "bindingTimeout", timeout->ToString());
  } else if (legacy) {
    PutLegacyArgs(out, plugin, args.legacy);
  }
  out.Close();
  return effective.size() > 0 ? effective : written;
}

}  // namespace schedlab::config
