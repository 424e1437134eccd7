#include "api/pod_requests.h"

namespace schedlab::api {
namespace {

// `of` gives the amounts of one container, and is told whether that keeps running.
template <typename Of>
ResourceList Aggregate(const PodSpec& spec, Of of) {
  ResourceList total;
  for (const Container& container : spec.containers) AddTo(total, of(container, true));
  ResourceList sidecars;
  ResourceList while_starting;
  for (const Container& container : spec.init_containers) {
    ResourceList amounts = of(container, container.IsSidecar());
    if (container.IsSidecar()) AddTo(total, amounts);
    AddTo(amounts, sidecars);
    RaiseTo(while_starting, amounts);
    if (container.IsSidecar()) sidecars = std::move(amounts);
  }
  RaiseTo(total, while_starting);
  return total;
}

// `held` is the status of a container or of the pod.
template <typename Held>
void CountResize(const PodStatus& status, const Held& held, ResourceList& requests) {
  if (!held.resources) return;
  const Condition* pending = FindCondition(status.conditions, "PodResizePending");
  if (pending != nullptr && pending->reason == "Infeasible") requests = {};
  RaiseTo(requests, held.resources->requests);
  RaiseTo(requests, held.allocated_resources);
}

void CountHeldResources(const PodStatus& status, const std::string& container, ResourceList& requests) {
  for (const auto* statuses : {&status.init_container_statuses, &status.container_statuses}) {
    const auto held = std::ranges::find(*statuses, container, &ContainerStatus::name);
    if (held == statuses->end() || !held->resources) continue;
    CountResize(status, *held, requests);
    return;
  }
}

}  // namespace

ResourceList ContainerRequests(const PodSpec& spec, const RequestOptions& options) {
  return Aggregate(spec, [&](const Container& container, bool keeps_running) {
    ResourceList requests = container.resources.requests;
    if (options.status != nullptr && keeps_running)
      CountHeldResources(*options.status, container.name, requests);
    for (const auto& [name, amount] : options.defaults) {
      if (!requests.Has(name)) requests[name] = amount;
    }
    return requests;
  });
}

ResourceList ContainerLimits(const PodSpec& spec) {
  return Aggregate(spec, [](const Container& container, bool) { return container.resources.limits; });
}

ResourceList PodRequests(const PodSpec& spec, const RequestOptions& options) {
  ResourceList requests = ContainerRequests(spec, options);
  ResourceList own = spec.resources.requests;
  if (options.status != nullptr && !own.empty()) CountResize(*options.status, *options.status, own);
  for (const auto& [name, amount] : spec.resources.requests) {
    if (IsPodLevelResource(name)) requests[name] = own.Get(name);
  }
  AddTo(requests, spec.overhead);
  return requests;
}

bool HasPodLevelRequests(const PodSpec& spec) {
  return std::ranges::any_of(spec.resources.requests,
                             [](const auto& entry) { return IsPodLevelResource(entry.first); });
}

}  // namespace schedlab::api
