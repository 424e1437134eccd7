#include "kubelet/pods.h"

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include "api/well_known.h"
#include "config/behaviours.h"

namespace schedlab::kubelet {
namespace {

// Null unless the status grants the container something other than what it requests.
const api::ResourceList* OtherGrant(const api::Container& container, const api::PodStatus& status) {
  for (const auto* statuses : {&status.container_statuses, &status.init_container_statuses}) {
    const auto found = std::ranges::find(*statuses, container.name, &api::ContainerStatus::name);
    if (found == statuses->end() || !found->resources || found->allocated_resources.empty()) continue;
    if (found->allocated_resources != container.resources.requests) return &found->allocated_resources;
  }
  return nullptr;
}

api::Ref<api::Pod> AsAllocated(const api::Ref<api::Pod>& pod) {
  const auto resizing = [&](const api::Container& one) { return OtherGrant(one, pod->status) != nullptr; };
  if (std::ranges::none_of(pod->spec->containers, resizing) &&
      std::ranges::none_of(pod->spec->init_containers, resizing)) {
    return pod;
  }
  auto spec = std::make_shared<api::PodSpec>(*pod->spec);
  for (auto* containers : {&spec->containers, &spec->init_containers}) {
    for (api::Container& container : *containers) {
      if (const api::ResourceList* grant = OtherGrant(container, pod->status))
        container.resources.requests = *grant;
    }
  }
  auto allocated = std::make_shared<api::Pod>(*pod);
  allocated->spec = std::move(spec);
  return allocated;
}

}  // namespace

bool IsKnown(const cluster::Cluster& cluster, cluster::PodId pod) {
  if (cluster.StateOf(pod).start_time) return true;
  const api::Pod& object = *cluster.pods()[pod].pod;
  return !object.node_name.empty() && !object.status.phase.empty();
}

KnownPods KnownPods::Beside(const cluster::Cluster& cluster, cluster::PodId pod) {
  KnownPods known;
  for (const cluster::PodId other : cluster.SortedPodsOn(cluster.StateOf(pod).node)) {
    if (other != pod && IsKnown(cluster, other)) known.ids.push_back(other);
  }
  known.pods.reserve(known.ids.size());
  for (const cluster::PodId other : known.ids) known.pods.push_back(AsAllocated(cluster.pods()[other].pod));
  return known;
}

namespace {

constexpr int32_t kSystemCriticalPriority = 2'000'000'000;

// Adds up the cpu and memory of containers, or of the pod itself.
class QosTotals {
 public:
  void Add(const api::ResourceRequirements& resources) {
    for (const std::string_view name : {api::kCpu, api::kMemory}) {
      const api::Quantity request = resources.requests.Get(name);
      const api::Quantity limit = resources.limits.Get(name);
      if (request > api::Quantity()) requests_[name] += request;
      if (limit > api::Quantity()) {
        limits_[name] += limit;
      } else {
        all_limited_ = false;
      }
    }
  }

  QosClass Class() const {
    if (requests_.empty() && limits_.empty()) return QosClass::kBestEffort;
    return all_limited_ && requests_ == limits_ ? QosClass::kGuaranteed : QosClass::kBurstable;
  }

 private:
  api::ResourceList requests_;
  api::ResourceList limits_;
  bool all_limited_ = true;
};

}  // namespace

QosClass QosClassOf(const api::Pod& pod, const config::Release& release) {
  const api::PodSpec& spec = *pod.spec;
  QosTotals totals;
  const bool empty_counts = release.Has(config::Behaviour::kPodLevelResources) &&
                            !release.Has(config::Behaviour::kEmptyPodResourcesIgnored);
  if (HasPodLevelResources(spec) || (empty_counts && !pod.metadata.origin["spec"]["resources"].is_null())) {
    totals.Add(spec.resources);
  } else {
    for (const api::Container& container : spec.containers) totals.Add(container.resources);
    for (const api::Container& container : spec.init_containers) totals.Add(container.resources);
  }
  return totals.Class();
}

bool HasPodLevelResources(const api::PodSpec& spec) {
  const auto counts = [](const auto& entry) { return api::IsPodLevelResource(entry.first); };
  return std::ranges::any_of(spec.resources.requests, counts) ||
         std::ranges::any_of(spec.resources.limits, counts);
}

bool IsStatic(const api::Pod& pod) {
  const api::StringMap& annotations = pod.metadata.annotations;
  const std::string* source = annotations.Find("kubernetes.io/config.source");
  return (source != nullptr && *source != "api") || annotations.Has(api::kAnnotationMirror);
}

bool IsCritical(const api::Pod& pod) {
  return pod.spec->priority.value_or(0) >= kSystemCriticalPriority || IsStatic(pod);
}

bool MayPreempt(const api::Pod& preemptor, const api::Pod& victim) {
  if (IsCritical(preemptor) && !IsCritical(victim)) return true;
  const auto& higher = preemptor.spec->priority;
  const auto& lower = victim.spec->priority;
  return higher && lower && *higher > *lower;
}

}  // namespace schedlab::kubelet
