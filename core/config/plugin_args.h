#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/flat_map.h"
#include "api/pod.h"
#include "api/selector.h"
#include "api/time.h"
#include "document/tree.h"

// The arguments of the in-tree plugins. Each initializer is kube-scheduler's default.
namespace schedlab::config {

struct ResourceSpec {
  std::string name;
  int64_t weight = 1;
};

struct UtilizationShapePoint {
  int32_t utilization = 0;
  int32_t score = 0;
};

struct ScoringStrategy {
  std::string type = "LeastAllocated";  // Or MostAllocated, or RequestedToCapacityRatio.
  std::vector<ResourceSpec> resources = {{"cpu"}, {"memory"}};
  std::optional<std::vector<UtilizationShapePoint>> shape;  // requestedToCapacityRatio.shape
};

struct NodeResourcesFitArgs {
  std::vector<std::string> ignored_resources;
  std::vector<std::string> ignored_resource_groups;
  ScoringStrategy scoring_strategy;
};

struct NodeResourcesBalancedAllocationArgs {
  std::vector<ResourceSpec> resources = {{"cpu"}, {"memory"}};
};

struct NodeAffinityArgs {
  api::NodeAffinity added_affinity;
};

struct PodTopologySpreadArgs {
  std::vector<api::TopologySpreadConstraint> default_constraints;
  std::string defaulting_type = "System";  // Or List.
};

struct InterPodAffinityArgs {
  int32_t hard_pod_affinity_weight = 1;
  bool ignore_preferred_terms_of_existing_pods = false;
};

struct DefaultPreemptionArgs {
  int32_t min_candidate_nodes_percentage = 10;
  int32_t min_candidate_nodes_absolute = 100;
};

struct VolumeBindingArgs {
  int64_t bind_timeout_seconds = 600;
  std::vector<UtilizationShapePoint> shape;
};

struct DynamicResourcesArgs {
  api::Duration filter_timeout = api::Duration::Seconds(10);
  std::optional<api::Duration> binding_timeout;  // Only in a release that has it.
};

struct NodeLabelArgs {
  std::vector<std::string> present_labels;
  std::vector<std::string> absent_labels;
  std::vector<std::string> present_labels_preference;
  std::vector<std::string> absent_labels_preference;
};

struct ServiceAffinityArgs {
  std::vector<std::string> affinity_labels;
  std::vector<std::string> anti_affinity_labels_preference;
};

// Of the plugins in legacy.h. Each strategy keeps the type that it has here.
struct LegacyArgs {
  NodeLabelArgs node_label;
  ServiceAffinityArgs service_affinity;
  ScoringStrategy least_allocated;
  ScoringStrategy most_allocated{.type = "MostAllocated"};
  ScoringStrategy requested_to_capacity_ratio{.type = "RequestedToCapacityRatio",
                                              .shape = std::vector<UtilizationShapePoint>()};
};

struct PluginArgs {
  NodeResourcesFitArgs node_resources_fit;
  NodeResourcesBalancedAllocationArgs node_resources_balanced_allocation;
  NodeAffinityArgs node_affinity;
  PodTopologySpreadArgs pod_topology_spread;
  InterPodAffinityArgs inter_pod_affinity;
  DefaultPreemptionArgs default_preemption;
  VolumeBindingArgs volume_binding;
  DynamicResourcesArgs dynamic_resources;
  LegacyArgs legacy;
  // Each pluginConfig's `args` as written, by plugin name. An out-of-tree plugin decodes its own.
  api::FlatMap<document::Value> written;
};

}  // namespace schedlab::config
