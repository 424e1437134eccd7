#include "kubelet/requirements.h"

#include <fmt/format.h>

#include "api/pod_requests.h"
#include "kubelet/fit.h"
#include "kubelet/pod_class.h"

namespace schedlab::kubelet {

Freed FreedBy(const api::PodSpec& spec) {
  api::ResourceList requests =
      HasPodLevelResources(spec) ? spec.resources.requests : api::ContainerRequests(spec);
  for (const auto& [name, overhead] : spec.overhead) {
    if (!requests.Get(name).IsZero()) requests[name] += overhead;
  }
  Freed freed;
  for (const auto& [name, quantity] : requests) freed[name] = AmountOf(requests, name);
  freed[api::kPods] = 1;
  return freed;
}

Requirements Subtract(Requirements requirements, const Freed& freed) {
  for (Requirement& requirement : requirements) requirement.quantity -= freed.Get(requirement.resource);
  std::erase_if(requirements, [](const Requirement& requirement) { return requirement.quantity <= 0; });
  return requirements;
}

double Distance(const Requirements& requirements, const Freed& freed) {
  double distance = 0;
  for (const auto& [resource, quantity] : requirements) {
    const int64_t unmet = quantity - freed.Get(resource);
    if (unmet <= 0) continue;
    const double share = static_cast<double>(unmet) / static_cast<double>(quantity);
    distance += share * share;
  }
  return distance;
}

std::string ToString(const Requirements& requirements) {
  std::string text = "[";
  for (const auto& [resource, quantity] : requirements)
    text += fmt::format("(res: {}, q: {}), ", resource, quantity);
  return text + "]";
}

}  // namespace schedlab::kubelet
