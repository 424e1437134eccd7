#include "plugins/dynamic_resources/extended_resources.h"

#include <fmt/format.h>

#include <algorithm>

#include "config/behaviours.h"

namespace schedlab::plugins::dra {
namespace {

// Draws up the requests for one resource. An init container that ends may use the devices of those that start
// after it, and of the other init containers that end.
class RequestWriter {
 public:
  RequestWriter(const api::PodSpec& pod, const std::string& resource, const api::DeviceClass& device_class,
                api::ResourceClaimSpec& spec, std::vector<api::ContainerExtendedResourceRequest>& mappings)
      : pod_(pod), resource_(resource), class_(device_class), spec_(spec), mappings_(mappings) {}

  void Write(bool reuses) {
    const size_t count = pod_.init_containers.size() + pod_.containers.size();
    const auto ends = [&](size_t at) {
      return reuses && at < pod_.init_containers.size() && !At(at).IsSidecar();
    };
    for (size_t at = 0; at < count; ++at) {
      if (ends(at) || Asked(at) <= 0) continue;
      Request(at, Asked(at));
      Map(at, NameOf(at));
    }
    int64_t most = 0;
    size_t neediest = 0;
    std::vector<size_t> short_of_devices;  // In mappings_.
    for (size_t at = 0; at < count; ++at) {
      int64_t lacking = ends(at) ? Asked(at) : 0;
      for (size_t later = at + 1; later < count && lacking > 0; ++later) {
        if (ends(later) || Asked(later) <= 0) continue;
        lacking -= Asked(later);
        Map(at, NameOf(later));
      }
      if (lacking <= 0) continue;
      if (lacking > most) std::tie(most, neediest) = std::pair(lacking, at);
      short_of_devices.push_back(mappings_.size());
      Map(at, {});
    }
    if (most > 0) Request(neediest, most);
    for (const size_t at : short_of_devices) mappings_[at].request_name = NameOf(neediest);
  }

 private:
  const api::Container& At(size_t index) const {
    const size_t inits = pod_.init_containers.size();
    return index < inits ? pod_.init_containers[index] : pod_.containers[index - inits];
  }
  int64_t Asked(size_t container) const { return At(container).resources.requests.Get(resource_).Value(); }
  std::string NameOf(size_t container) const {
    const api::ResourceList& requests = At(container).resources.requests;
    const auto found = std::ranges::find(requests, resource_, &api::ResourceList::Entry::first);
    return fmt::format("container-{}-request-{}", container, found - requests.begin());
  }
  void Request(size_t container, int64_t count) {
    spec_.requests.push_back(
        {NameOf(container), api::ExactDeviceRequest{.device_class_name = class_.metadata.name,
                                                    .allocation_mode = std::string(api::kExactCount),
                                                    .count = count}});
  }
  void Map(size_t container, std::string request) {
    mappings_.push_back({At(container).name, resource_, std::move(request)});
  }

  const api::PodSpec& pod_;
  const std::string& resource_;
  const api::DeviceClass& class_;
  api::ResourceClaimSpec& spec_;
  std::vector<api::ContainerExtendedResourceRequest>& mappings_;
};

}  // namespace

bool LeavesToDevices(const cluster::Cluster& cluster, cluster::ResourceId resource, cluster::NodeId node) {
  return cluster.Allocatable(resource)[node] == 0 &&
         (cluster.release().Has(config::Behaviour::kZeroAllocatableUsesDevices) ||
          !cluster.nodes()[node].allocatable.Has(cluster.pods().resources()[resource]));
}

bool IsDelegated(const cluster::Cluster& cluster, const cluster::Amounts& needs,
                 cluster::ResourceId resource) {
  using enum config::Behaviour;
  if (resource < cluster::kFirstScalarResource || !cluster.release().Has(kExtendedResourcesByDevices))
    return false;
  const cluster::ResourceNames& names = cluster.pods().resources();
  if (cluster.devices().ClassSupplying(names[resource]) != nullptr) return true;
  // The first release with the feature looks for classes only if the pod has an extended resource. Otherwise
  // it takes all scalar resources for supplied, huge pages too.
  const auto is_extended = [&](cluster::Amount need) {
    return api::IsExtendedResource(names[need.resource]);
  };
  return !cluster.release().Has(kExtendedResourceOnce) && std::ranges::none_of(needs, is_extended);
}

DeviceCount CountDevices(const cluster::Cluster& cluster, const api::DeviceClass& device_class,
                         cluster::NodeId node) {
  std::vector<const api::CompiledSelector*> selectors;
  selectors.reserve(device_class.selectors.size());
  for (const api::DeviceSelector& one : device_class.selectors)
    selectors.push_back(&cluster.devices().Compile(one));
  DeviceCount count;
  for (const api::Ref<cluster::SliceInfo>& slice : cluster.device_reach().SlicesOf(node)) {
    for (const cluster::DeviceInfo& device : slice->devices) {
      if (slice->object->per_device_node_selection && !Reaches(*device.device, cluster.nodes(), node))
        continue;
      cluster::Selected verdict = cluster::Selected::kYes;
      for (size_t at = 0; at < selectors.size() && verdict == cluster::Selected::kYes; ++at)
        verdict = slice->Select(*selectors[at], device);
      if (verdict == cluster::Selected::kError) return {};
      if (verdict == cluster::Selected::kNo) continue;
      ++count.total;
      count.in_use += cluster.devices().UseOf(device.id).in_use() ? 1 : 0;
    }
  }
  return count;
}

ExtendedClaim ClaimFor(const cluster::Cluster& cluster, const api::PodSpec& pod,
                       std::span<const SuppliedResource> resources) {
  const bool reuses = cluster.release().Has(config::Behaviour::kExtendedResourceOnce);
  const auto spec = std::make_shared<api::ResourceClaimSpec>();
  ExtendedClaim claim{spec};
  for (const auto [resource, device_class] : resources)
    RequestWriter(pod, cluster.pods().resources()[resource], *device_class, *spec, claim.mappings)
        .Write(reuses);
  if (reuses) std::ranges::sort(spec->requests, {}, &api::DeviceRequest::name);
  return claim;
}

}  // namespace schedlab::plugins::dra
