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

bool IsResizeInfeasible(const PodStatus& status) {
  const Condition* pending = FindCondition(status.conditions, "PodResizePending");
  return pending != nullptr && pending->reason == "Infeasible";
}

// `held` is the status of a container or of the pod.
template <typename Held>
void CountResize(const PodStatus& status, const Held& held, ResourceList& requests) {
  if (!held.resources) return;
  if (IsResizeInfeasible(status)) requests = {};
  RaiseTo(requests, held.resources->requests);
  RaiseTo(requests, held.allocated_resources);
}

// Null unless it says what the container holds.
const ContainerStatus* HeldBy(const Container& container, const PodStatus& status) {
  for (const auto* statuses : {&status.init_container_statuses, &status.container_statuses}) {
    const auto held = std::ranges::find(*statuses, container.name, &ContainerStatus::name);
    if (held != statuses->end() && held->resources) return &*held;
  }
  return nullptr;
}

ResourceList WithDefaults(ResourceList requests, const ResourceList& defaults) {
  for (const auto& [name, amount] : defaults) {
    if (!requests.Has(name)) requests[name] = amount;
  }
  return requests;
}

// The most of what the containers ask for, have been allocated, and have in force.
ResourceList LargestTotal(const PodSpec& spec, const PodStatus& status, const ResourceList& defaults) {
  const bool infeasible = IsResizeInfeasible(status);
  ResourceList most = infeasible ? ResourceList() : ContainerRequests(spec, {.defaults = defaults});
  for (const bool in_force : {false, true}) {
    const auto figure = [&](const Container& container) {
      const ContainerStatus* held = HeldBy(container, status);
      if (held != nullptr && in_force && !held->resources->requests.empty()) return held->resources->requests;
      if (held != nullptr && !held->allocated_resources.empty()) return held->allocated_resources;
      return infeasible ? ResourceList() : container.resources.requests;
    };
    RaiseTo(most,
            Aggregate(spec, [&](const Container& one, bool) { return WithDefaults(figure(one), defaults); }));
  }
  return most;
}

}  // namespace

ResourceList ContainerRequests(const PodSpec& spec, const RequestOptions& options) {
  if (options.status != nullptr && options.by_totals)
    return LargestTotal(spec, *options.status, options.defaults);
  return Aggregate(spec, [&](const Container& container, bool keeps_running) {
    ResourceList requests = container.resources.requests;
    if (options.status != nullptr && keeps_running) {
      if (const ContainerStatus* held = HeldBy(container, *options.status))
        CountResize(*options.status, *held, requests);
    }
    return WithDefaults(std::move(requests), options.defaults);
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
