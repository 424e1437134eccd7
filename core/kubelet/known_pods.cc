#include "kubelet/known_pods.h"

#include <algorithm>
#include <memory>
#include <utility>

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

}  // namespace schedlab::kubelet
