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

void PodTable::Put(PodId id, api::Ref<api::Pod> pod) {
  const api::Pod& added = *pod;
  for (const api::Volume& volume : added.spec->volumes) {
    if (volume.source.type == api::VolumeSource::Type::kPersistentVolumeClaim)
      InsertSorted(shared_->claim_users[added.metadata.namespace_name + "/" + volume.source.id], id);
  }
  if (batches_.empty() || batches_.back().use_count() > 1) batches_.push_back(std::make_shared<Batch>());
  Batch& batch = *batches_.back();
  const bool as_before = !index_.empty() && Requests::AreSurelyEqual(added, *index_.back()->pod);
  const Requests& requests = as_before
                                 ? index_.back()->requests
                                 : batch.requests.emplace_back(Requests::Of(added, release(), resources_));
  batch.pods.push_back(
      {id, added.spec->priority.value_or(0), std::move(pod), requests, HostPortsOf(*added.spec, release())});
  if (id == index_.size()) index_.emplace_back();
  index_[id] = &batch.pods.back();
}

std::vector<PodId> PodTable::UsersOf(const api::PersistentVolumeClaim& claim) const {
  const auto found = shared_->claim_users.find(claim.metadata.Key());
  if (found == shared_->claim_users.end()) return {};
  const auto is_claim = [&](const api::Volume& volume) {
    return volume.source.type == api::VolumeSource::Type::kPersistentVolumeClaim &&
           volume.source.id == claim.metadata.name;
  };
  std::vector<PodId> users = found->second;
  std::erase_if(users, [&](PodId id) {
    return id >= index_.size() || index_[id]->pod->metadata.namespace_name != claim.metadata.namespace_name ||
           std::ranges::none_of(index_[id]->pod->spec->volumes, is_claim);
  });
  return users;
}

}  // namespace schedlab::cluster
