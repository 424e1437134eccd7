#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "api/names.h"
#include "config/behaviours.h"
#include "config/sections.h"

namespace schedlab::config {
namespace {

using api::FieldErrors;
using api::Path;

void ValidateRange(int64_t value, int64_t most, const Path& path, FieldErrors& errors) {
  if (value < 0 || value > most) errors.Invalid(path, value, fmt::format("not in valid range [0, {}]", most));
}

void ValidateLabelName(std::string_view name, const Path& path, FieldErrors& errors) {
  for (const std::string& complaint : api::CheckQualifiedName(name)) errors.Invalid(path, name, complaint);
}

void ValidateShape(const std::vector<UtilizationShapePoint>& shape, const Path& path, FieldErrors& errors) {
  if (shape.empty()) errors.Required(path, "at least one point must be specified");
  for (size_t i = 1; i < shape.size(); ++i) {
    if (shape[i - 1].utilization < shape[i].utilization) continue;
    errors.Invalid(path.Index(i).Child("utilization"), shape[i].utilization,
                   "values must be sorted in increasing order");
    break;
  }
  for (size_t i = 0; i < shape.size(); ++i) {
    ValidateRange(shape[i].utilization, 100, path.Index(i).Child("utilization"), errors);
    ValidateRange(shape[i].score, 10, path.Index(i).Child("score"), errors);
  }
}

void ValidateWeights(const ScoringStrategy& strategy, const Path& path, FieldErrors& errors) {
  for (size_t i = 0; i < strategy.resources.size(); ++i) {
    const ResourceSpec& resource = strategy.resources[i];
    if (resource.weight > 0 && resource.weight <= 100) continue;
    errors.Invalid(path.Child("resources").Index(i).Child("weight"), resource.weight,
                   fmt::format("resource weight of {} not in valid range (0, 100]", resource.name));
  }
}

void Validate(const ScoringStrategy& strategy, const Path& path, FieldErrors& errors) {
  const std::vector<std::string_view> types = {"LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"};
  if (!api::Contains(types, strategy.type)) errors.NotSupported(path.Child("type"), strategy.type, types);
  ValidateWeights(strategy, path, errors);
  if (strategy.shape) {
    ValidateShape(*strategy.shape, path.Child("shape"), errors);
  } else if (strategy.type == "RequestedToCapacityRatio") {
    errors.Required(path.Child("requestedToCapacityRatio"),
                    "type RequestedToCapacityRatio needs a shape; kube-scheduler crashes without one");
  }
}

void Validate(const NodeResourcesBalancedAllocationArgs& args, const Path& path, FieldErrors& errors) {
  const Path resources = path.Child("resources");
  std::set<std::string_view> seen;
  for (size_t i = 0; i < args.resources.size(); ++i) {
    const ResourceSpec& resource = args.resources[i];
    if (!seen.insert(resource.name).second) errors.Duplicate(resources.Index(i).Child("name"), resource.name);
    if (resource.weight != 1)
      errors.Invalid(resources.Index(i).Child("weight"), resource.weight, "must be 1");
  }
}

void Validate(const NodeAffinityArgs& args, const Path& path, FieldErrors& errors) {
  const Path added = path.Child("addedAffinity");
  if (const auto& required = args.added_affinity.required) {
    const Path terms = added.Child("requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms");
    for (size_t i = 0; i < required->terms.size(); ++i) {
      api::CheckParses(required->terms[i], terms.Index(i), errors);
    }
  }
  api::CheckParses(args.added_affinity.preferred,
                   added.Child("preferredDuringSchedulingIgnoredDuringExecution"), errors);
}

void Validate(const api::TopologySpreadConstraint& constraint, const Path& path, FieldErrors& errors) {
  if (constraint.max_skew <= 0) {
    errors.Invalid(path.Child("maxSkew"), constraint.max_skew, "not in valid range (0, inf)");
  }
  if (constraint.topology_key.empty()) {
    errors.Required(path.Child("topologyKey"), "can not be empty");
  } else {
    ValidateLabelName(constraint.topology_key, path.Child("topologyKey"), errors);
  }
  const std::vector<std::string_view> actions = {"DoNotSchedule", "ScheduleAnyway"};
  if (constraint.when_unsatisfiable.empty()) {
    errors.Required(path.Child("whenUnsatisfiable"), "can not be empty");
  } else if (!api::Contains(actions, constraint.when_unsatisfiable)) {
    errors.NotSupported(path.Child("whenUnsatisfiable"), constraint.when_unsatisfiable, actions);
  }
  if (constraint.label_selector) {
    errors.Forbidden(path.Child("labelSelector"),
                     "constraint must not define a selector, as they deduced for each pod");
  }
}

void Validate(const PodTopologySpreadArgs& args, const Path& path, FieldErrors& errors) {
  const std::vector<std::string_view> types = {"System", "List"};
  if (!api::Contains(types, args.defaulting_type)) {
    errors.NotSupported(path.Child("defaultingType"), args.defaulting_type, types);
  } else if (args.defaulting_type == "System" && !args.default_constraints.empty()) {
    errors.Invalid(path.Child("defaultingType"), args.defaulting_type,
                   "when .defaultConstraints are not empty");
  }
  const Path constraints = path.Child("defaultConstraints");
  std::set<std::string> seen;
  for (size_t i = 0; i < args.default_constraints.size(); ++i) {
    const api::TopologySpreadConstraint& constraint = args.default_constraints[i];
    Validate(constraint, constraints.Index(i), errors);
    const std::string pair =
        fmt::format("{{{}, {}}}", constraint.topology_key, constraint.when_unsatisfiable);
    if (!seen.insert(pair).second) errors.Duplicate(constraints.Index(i), pair);
  }
}

void Validate(const DefaultPreemptionArgs& args, const Path& path, FieldErrors& errors) {
  const Path percentage = path.Child("minCandidateNodesPercentage");
  const Path absolute = path.Child("minCandidateNodesAbsolute");
  ValidateRange(args.min_candidate_nodes_percentage, 100, percentage, errors);
  if (args.min_candidate_nodes_absolute < 0) {
    errors.Invalid(absolute, args.min_candidate_nodes_absolute, "not in valid range [0, inf)");
  }
  if (args.min_candidate_nodes_percentage == 0 && args.min_candidate_nodes_absolute == 0) {
    errors.Invalid(percentage, int64_t{0}, "cannot be zero at the same time as minCandidateNodesAbsolute");
    errors.Invalid(absolute, int64_t{0}, "cannot be zero at the same time as minCandidateNodesPercentage");
  }
}

void Validate(const VolumeBindingArgs& args, bool has_shape, const Path& path, FieldErrors& errors) {
  if (args.bind_timeout_seconds < 0) {
    errors.Invalid(path.Child("bindTimeoutSeconds"), args.bind_timeout_seconds,
                   "invalid BindTimeoutSeconds, should not be a negative value");
  }
  if (!has_shape) return;
  std::vector<std::string> points;
  points.reserve(args.shape.size());
  for (const UtilizationShapePoint& point : args.shape) {
    points.push_back(fmt::format(R"({{"Utilization":{},"Score":{}}})", point.utilization, point.score));
  }
  errors.Invalid(path.Child("shape"), api::Shown::Verbatim("[" + api::Join(points, ",") + "]"),
                 "unexpected field `shape`, remove it or turn on the feature gate StorageCapacityScoring");
}

void Validate(const NodeResourcesFitArgs& args, const Path& path, FieldErrors& errors) {
  for (size_t i = 0; i < args.ignored_resources.size(); ++i) {
    ValidateLabelName(args.ignored_resources[i], path.Child("ignoredResources").Index(i), errors);
  }
  const Path groups = path.Child("ignoredResourceGroups");
  for (size_t i = 0; i < args.ignored_resource_groups.size(); ++i) {
    const std::string& group = args.ignored_resource_groups[i];
    if (group.find('/') != std::string::npos) {
      errors.Invalid(groups.Index(i), group, "resource group name can't contain '/'");
    }
    ValidateLabelName(group, groups.Index(i), errors);
  }
  Validate(args.scoring_strategy, path.Child("scoringStrategy"), errors);
}

void ValidateNoConflict(const std::vector<std::string>& present, const std::vector<std::string>& absent,
                        const Path& path, std::string_view absent_key, FieldErrors& errors) {
  for (size_t i = 0; i < present.size(); ++i) {
    const auto found = std::ranges::find(absent, present[i]);
    if (found == absent.end()) continue;
    errors.Invalid(path.Index(i), present[i],
                   fmt::format("conflict with {}[{}]", absent_key, found - absent.begin()));
  }
}

}  // namespace

void ValidateArgs(std::string_view plugin, const PluginArgs& args, const Path& path, FieldErrors& errors) {
  if (plugin == "NodeResourcesBalancedAllocation") {
    Validate(args.node_resources_balanced_allocation, path, errors);
  } else if (plugin == "NodeAffinity") {
    Validate(args.node_affinity, path, errors);
  } else if (plugin == "PodTopologySpread") {
    Validate(args.pod_topology_spread, path, errors);
  } else if (plugin == "InterPodAffinity") {
    ValidateRange(args.inter_pod_affinity.hard_pod_affinity_weight, 100, path.Child("hardPodAffinityWeight"),
                  errors);
  } else if (plugin == "DefaultPreemption") {
    Validate(args.default_preemption, path, errors);
  } else if (plugin == "VolumeBinding") {
    Validate(args.volume_binding, !args.written.Get(plugin)["shape"].is_null(), path, errors);
  } else if (plugin == "DynamicResources") {
    if (const api::Duration timeout = args.dynamic_resources.filter_timeout; timeout < api::Duration{}) {
      errors.Invalid(path.Child("filterTimeout"), timeout.ToString(), "must be zero or positive");
    }
    if (const auto timeout = args.dynamic_resources.binding_timeout;
        timeout && *timeout < api::Duration::Seconds(1))
      errors.Invalid(path.Child("bindingTimeout"), timeout->ToString(), "must be at least 1 second");
  } else if (plugin == "NodeResourcesFitArgs") {
    // kube-scheduler files NodeResourcesFit's check under this name, where no arguments can pass it.
    errors.Add(path, "Invalid value", "has to match plugin args; the plugin is named NodeResourcesFit");
  }
}

void ValidateEnabledArgs(std::string_view plugin, const PluginArgs& args, const Path& path,
                         FieldErrors& errors, const Release& release) {
  if (plugin == "NodeResourcesFit") {
    Validate(args.node_resources_fit, path, errors);
    const ScoringStrategy& strategy = args.node_resources_fit.scoring_strategy;
    if (strategy.shape && strategy.type != "RequestedToCapacityRatio" &&
        release.Has(Behaviour::kRatioNeedsItsType)) {
      errors.Forbidden(path.Child("scoringStrategy.requestedToCapacityRatio"),
                       "must be nil when type is not RequestedToCapacityRatio");
    }
  } else if (plugin == "NodeLabel") {
    const NodeLabelArgs& labels = args.legacy.node_label;
    ValidateNoConflict(labels.present_labels, labels.absent_labels, path.Child("presentLabels"),
                       "absentLabels", errors);
    ValidateNoConflict(labels.present_labels_preference, labels.absent_labels_preference,
                       path.Child("presentLabelsPreference"), "absentLabelsPreference", errors);
  } else if (plugin == "NodeResourcesLeastAllocated") {
    ValidateWeights(args.legacy.least_allocated, path, errors);
  } else if (plugin == "NodeResourcesMostAllocated") {
    ValidateWeights(args.legacy.most_allocated, path, errors);
  } else if (plugin == "RequestedToCapacityRatio") {
    ValidateRatio(args.legacy.requested_to_capacity_ratio, path, errors);
  }
}

void ValidateRatio(const ScoringStrategy& args, const Path& path, FieldErrors& errors) {
  ValidateShape(*args.shape, path.Child("shape"), errors);
  for (size_t i = 0; i < args.resources.size(); ++i) {
    const auto& [name, weight] = args.resources[i];
    // kube-scheduler sets no upper bound, and lets the score overflow.
    if (weight >= 1 && weight <= INT32_MAX) continue;
    errors.Invalid(path.Child("resources").Index(i).Child("weight"), weight,
                   fmt::format("resource weight of {} not in valid range [1, {}", name,
                               weight < 1 ? "inf)" : "2147483647]"));
  }
}

}  // namespace schedlab::config
