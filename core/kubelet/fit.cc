#include "config/behaviours.h"
#include "kubelet/predicates.h"

#include <fmt/format.h>

#include <iterator>

#include "api/pod_requests.h"

namespace schedlab::kubelet {

int64_t AmountOf(const api::ResourceList& list, std::string_view resource) {
  const api::Quantity quantity = list.Get(resource);
  return resource == api::kCpu ? quantity.MilliValue() : quantity.Value();
}

std::string InsufficientResource::Message() const {
  return fmt::format("Node didn't have enough resource: {}, requested: {}, used: {}, capacity: {}", resource,
                     requested, used, capacity);
}

std::vector<InsufficientResource> InsufficientResources(const api::PodSpec& spec,
                                                        std::span<const api::Ref<api::Pod>> others,
                                                        const api::Node& node,
                                                        const config::Release& release) {
  const bool by_totals = release.Has(config::Behaviour::kResizeByPodTotals);
  api::FlatMap<int64_t> used = {{std::string(api::kPods), std::ssize(others)}};
  for (const auto& other : others) {
    const api::ResourceList held =
        api::PodRequests(*other->spec, {.status = &other->status, .by_totals = by_totals});
    for (const auto& [name, quantity] : held) {
      if (name != api::kPods) used[name] += AmountOf(held, name);
    }
  }

  std::vector<InsufficientResource> lacking;
  const auto check = [&](std::string_view name, int64_t requested) {
    const int64_t capacity = AmountOf(node.allocatable, name);
    if (requested > 0 && requested > capacity - used.Get(name))
      lacking.push_back({std::string(name), requested, used.Get(name), capacity});
  };
  const api::ResourceList requests = api::PodRequests(spec);
  check(api::kPods, 1);
  for (const std::string_view name : {api::kCpu, api::kMemory, api::kEphemeralStorage})
    check(name, AmountOf(requests, name));
  for (const auto& [name, quantity] : requests) {
    if (!api::IsScalarResource(name)) continue;
    const bool unlisted = api::IsExtendedResource(name) && !node.allocatable.Has(name);
    check(name, AmountOf(unlisted ? spec.overhead : requests, name));
  }
  return lacking;
}

}  // namespace schedlab::kubelet
