#include "cluster/pod_table.h"

#include "api/well_known.h"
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

PodTraits TraitsIn(const api::Pod& pod, uint32_t brood) {
  const auto is_storage = [](const api::Volume& volume) {
    return volume.source.type != api::VolumeSource::Type::kOther || volume.claim_template;
  };
  const std::optional<api::Time>& created = pod.metadata.creation_timestamp;
  return {
      .created = created ? created->nanoseconds : PodTraits::kNever,
      .brood = brood,
      .has_storage = std::ranges::any_of(pod.spec->volumes, is_storage),
      .has_resource_claims = !pod.spec->resource_claims.empty() || pod.status.claims,
      .may_end = pod.spec->active_deadline_seconds || pod.metadata.annotations.Has(api::kAnnotationDuration),
      .came_running = !pod.node_name.empty() && !pod.status.phase.empty() && pod.status.phase != "Pending"};
}

}  // namespace

bool HostPort::Conflicts(const HostPort& other) const {
  return port == other.port && protocol == other.protocol &&
         (ip == other.ip || ip == kAnyAddress || other.ip == kAnyAddress);
}

// Replicas mostly follow one another.
uint32_t PodTable::BroodOf(const api::ObjectMeta& pod, PodId elder) {
  const api::OwnerReference* controller = pod.Controller();
  if (controller == nullptr) return 0;
  for (const PodId id : {last_ ? last_->id : elder, elder}) {
    if (id >= traits_.size() || traits_[id].brood == 0) continue;
    const api::ObjectMeta& other = index_[id]->pod->metadata;
    if (*other.Controller() == *controller && other.namespace_name == pod.namespace_name)
      return traits_[id].brood;
  }
  return ++broods_;
}

void PodTable::Put(PodId id, api::Ref<api::Pod> pod, PodId elder) {
  const api::Pod& added = *pod;
  for (const api::Volume& volume : added.spec->volumes) {
    if (volume.source.type == api::VolumeSource::Type::kPersistentVolumeClaim)
      InsertSorted(shared_->claim_users[added.metadata.namespace_name + "/" + volume.source.id], id);
  }
  (id == traits_.size() ? traits_.Add({}) : traits_.Edit(id)) =
      TraitsIn(added, BroodOf(added.metadata, elder));
  api::Ref<Requests> requests = last_ && Requests::AreSurelyEqual(added, *last_->pod)
                                    ? last_->shared_requests
                                    : std::make_shared<Requests>(Requests::Of(added, release(), resources_));
  api::Ref<PodInfo>& entry = id == index_.size() ? index_.Add(nullptr) : index_.Edit(id);
  if (entry && (entry->pod->metadata.labels != added.metadata.labels ||
                entry->pod->metadata.annotations != added.metadata.annotations))
    ++relabellings_;
  const Requests& amounts = *requests;
  last_ = entry = std::make_shared<PodInfo>(PodInfo{id, added.spec->priority.value_or(0), std::move(pod),
                                                    amounts, HostPortsOf(*added.spec, release()),
                                                    std::move(requests), std::move(entry)});
  const auto is_other = [](Amount one) { return one.resource != kCpu && one.resource != kMemory; };
  (id == briefs_.size() ? briefs_.Add({}) : briefs_.Edit(id)) = {amounts.Held(kCpu), amounts.Held(kMemory),
                                                                 last_->priority,
                                                                 std::ranges::any_of(amounts.held, is_other)};
}

void PodTable::Forget(PodId id) {
  const api::Pod& pod = *index_[id]->pod;
  for (const api::Volume& volume : pod.spec->volumes) {
    if (volume.source.type == api::VolumeSource::Type::kPersistentVolumeClaim)
      std::erase(shared_->claim_users[pod.metadata.namespace_name + "/" + volume.source.id], id);
  }
  index_.Forget(id);
  briefs_.Forget(id);
  traits_.Forget(id);
}

const PodInfo& PodTable::Forgotten() {
  static const Requests kNone;
  static const PodInfo kBlank{
      0, 0, std::make_shared<api::Pod>(api::Pod{.spec = std::make_shared<api::PodSpec>()}), kNone};
  return kBlank;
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
