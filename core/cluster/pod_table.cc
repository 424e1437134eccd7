#include "cluster/pod_table.h"
#include "config/behaviours.h"

namespace schedlab::cluster {
namespace {

constexpr std::string_view kAnyAddress = "0.0.0.0";

std::vector<HostPort> HostPortsOf(const api::PodSpec& spec, const config::Release& release) {
  std::vector<HostPort> ports;
  const auto add = [&](const api::Container& container) {
    for (const api::ContainerPort& port : container.ports) {
      if (port.host_port <= 0) continue;
      ports.push_back({port.host_ip.empty() ? kAnyAddress : std::string_view(port.host_ip),
                       port.protocol.empty() ? "TCP" : std::string_view(port.protocol), port.host_port});
    }
  };
  for (const api::Container& container : spec.init_containers) {
    if (container.IsSidecar() && release.Has(config::Behaviour::kSidecarHostPorts)) add(container);
  }
  for (const api::Container& container : spec.containers) add(container);
  return ports;
}

}  // namespace

bool HostPort::Conflicts(const HostPort& other) const {
  return port == other.port && protocol == other.protocol &&
         (ip == other.ip || ip == kAnyAddress || other.ip == kAnyAddress);
}

PodId PodTable::Add(api::Ref<api::Pod> pod) {
  const auto id = static_cast<PodId>(pods_.size());
  const api::Pod& added = *pod;
  groups_.AddPod(id, added);
  for (const api::Volume& volume : added.spec->volumes) {
    if (volume.source.type != api::VolumeSource::Type::kPersistentVolumeClaim) continue;
    claim_users_[{added.metadata.namespace_name, volume.source.id}].push_back(id);
  }
  if (pods_.empty() || !Requests::AreSurelyEqual(added, *pods_.back().pod))
    requests_.push_back(Requests::Of(added, release_, resources_));
  pods_.push_back({id, added.spec->priority.value_or(0), std::move(pod), requests_.back(),
                   HostPortsOf(*added.spec, release_)});
  index_.push_back(&pods_.back());
  return id;
}

std::span<const PodId> PodTable::UsersOf(const api::PersistentVolumeClaim& claim) const {
  const auto found = claim_users_.find({claim.metadata.namespace_name, claim.metadata.name});
  return found != claim_users_.end() ? found->second : std::span<const PodId>();
}

}  // namespace schedlab::cluster
