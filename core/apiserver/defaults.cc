#include "apiserver/defaults.h"

#include "api/pod_requests.h"
#include "api/well_known.h"
#include "config/behaviours.h"

namespace schedlab::apiserver {
namespace {

using api::ResourceList;

constexpr int64_t kGracePeriodSeconds = 30;
constexpr std::string_view kRbdPool = "rbd";

void RoundUp(ResourceList& list) {
  list.Update([](api::Quantity& amount) { amount.RoundUpToMilli(); });
}

void RoundUp(api::ResourceRequirements& resources) {
  RoundUp(resources.requests);
  RoundUp(resources.limits);
}

void FillIn(ResourceList& list, const ResourceList& from) {
  for (const auto& [name, amount] : from) {
    if (!list.Has(name)) list[name] = amount;
  }
}

void SetPodLevelDefaults(api::PodSpec& spec) {
  auto& [requests, limits] = spec.resources;
  if (requests.empty() && limits.empty()) return;
  for (const auto& [name, total] : api::ContainerLimits(spec)) {
    if (api::IsHugePageResource(name) && !requests.Has(name) && !limits.Has(name)) limits[name] = total;
  }
  if (limits.empty()) return;
  for (const auto& [name, total] : api::ContainerRequests(spec)) {
    if ((name == api::kCpu || name == api::kMemory) && !requests.Has(name)) requests[name] = total;
  }
  for (const auto& [name, limit] : limits) {
    if (api::IsPodLevelResource(name) && !requests.Has(name)) requests[name] = limit;
  }
}

template <typename Visit>
void ForEachContainer(api::PodSpec& spec, Visit visit) {
  for (api::Container& container : spec.containers) visit(container);
  for (api::Container& container : spec.init_containers) visit(container);
}

void Merge(const api::StringMap& labels, const std::vector<std::string>& keys, const char* op,
           std::optional<api::LabelSelector>& selector) {
  if (!selector) return;
  for (const std::string& key : keys) {
    if (const std::string* value = labels.Find(key))
      selector->match_expressions.push_back({key, op, {*value}});
  }
}

void Merge(const api::StringMap& labels, api::PodAffinityTerm& term) {
  Merge(labels, term.match_label_keys, "In", term.label_selector);
  Merge(labels, term.mismatch_label_keys, "NotIn", term.label_selector);
}

}  // namespace

void SetDefaults(api::PodSpec& spec) {
  ForEachContainer(spec, [&](api::Container& container) {
    FillIn(container.resources.requests, container.resources.limits);
    for (api::ContainerPort& port : container.ports) {
      if (port.protocol.empty()) port.protocol = "TCP";
      if (spec.host_network && port.host_port == 0) port.host_port = port.container_port;
    }
  });
  // The pod's totals are taken before the containers' amounts are rounded.
  SetPodLevelDefaults(spec);
  ForEachContainer(spec, [](api::Container& container) { RoundUp(container.resources); });
  RoundUp(spec.resources);
  RoundUp(spec.overhead);
  for (api::Volume& volume : spec.volumes) {
    if (volume.source.members.empty()) volume.source.members.emplace_back("emptyDir");
    if (volume.source.pool.empty()) volume.source.pool = kRbdPool;
    if (volume.claim_template) RoundUp(volume.claim_template->resources);
  }
  if (spec.scheduler_name.empty()) spec.scheduler_name = api::kDefaultSchedulerName;
  const int64_t grace = spec.termination_grace_period_seconds.value_or(kGracePeriodSeconds);
  spec.termination_grace_period_seconds = grace < 0 ? 1 : grace;
}

void SetDefaults(api::Namespace& object) {
  object.metadata.labels[api::kLabelNamespaceName] = object.metadata.name;
}

void SetDefaults(api::LimitRange& object) {
  for (api::LimitRangeItem& item : object.limits) {
    if (item.type == "Container") {
      FillIn(item.default_limit, item.max);
      FillIn(item.default_request, item.default_limit);
      FillIn(item.default_request, item.min);
    }
    for (ResourceList* list :
         {&item.max, &item.min, &item.default_limit, &item.default_request, &item.max_limit_request_ratio}) {
      RoundUp(*list);
    }
  }
}

void SetDefaults(api::Node& node) {
  if (node.allocatable.empty()) node.allocatable = node.capacity;
  RoundUp(node.capacity);
  RoundUp(node.allocatable);
}

bool HasDefaults(const api::Node& node) {
  const auto is_rounded = [](const ResourceList::Entry& entry) {
    api::Quantity rounded = entry.second;
    rounded.RoundUpToMilli();
    return rounded == entry.second;
  };
  return !node.allocatable.empty() && std::ranges::all_of(node.capacity, is_rounded) &&
         std::ranges::all_of(node.allocatable, is_rounded);
}

void SetDefaults(api::PersistentVolume& volume) {
  RoundUp(volume.capacity);
  if (volume.source.pool.empty()) volume.source.pool = kRbdPool;
}

void SetDefaults(api::PersistentVolumeClaim& claim) { RoundUp(claim.spec.resources); }

void MergeLabelKeys(const api::StringMap& pod_labels, const config::Release& release, api::PodSpec& spec) {
  for (api::PodAffinity* affinity : {&spec.pod_affinity, &spec.pod_anti_affinity}) {
    for (api::PodAffinityTerm& term : affinity->required) Merge(pod_labels, term);
    for (api::WeightedPodAffinityTerm& weighted : affinity->preferred) Merge(pod_labels, weighted.term);
  }
  if (!release.Has(config::Behaviour::kSpreadLabelKeysMerged)) return;
  for (api::TopologySpreadConstraint& constraint : spec.topology_spread_constraints) {
    Merge(pod_labels, constraint.match_label_keys, "In", constraint.label_selector);
  }
}

}  // namespace schedlab::apiserver
