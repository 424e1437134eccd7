// Keeps the workloads, and calls their controllers. See adoption.cc for how they find their pods.
#include "controllers/workloads/workload_manager.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/names.h"
#include "api/stable_hash.h"
#include "api/well_known.h"
#include "api/whole_number.h"

namespace schedlab {

std::string_view ToString(WorkloadState state) {
  constexpr std::array<std::string_view, 4> kNames = {"Complete", "Short", "Stalled", "Paused"};
  return kNames.at(static_cast<size_t>(state));
}

}  // namespace schedlab

namespace schedlab::controllers {
namespace {

constexpr int kMaxGenerations = 10;

size_t HashOf(std::string_view namespace_name, std::string_view name) {
  return api::Hash(name, api::Hash(namespace_name));
}

// Empty if nothing holds back a rollout that has so many old pods left.
std::string_view WhyPaused(const api::Workload& workload, int64_t old) {
  if (workload.paused) return "it is paused";
  if (workload.strategy.type == "OnDelete") return "with OnDelete, old pods stay until they are deleted";
  return old <= workload.strategy.partition ? "the pods below its partition keep the old template" : "";
}

WorkloadStatus StatusOf(const cluster::Cluster& cluster, const Managed& workload) {
  const api::Workload& object = *workload.object;
  WorkloadStatus status{.object = workload.object, .desired = workload.desired};
  int64_t old = 0;
  int blame = 0;
  for (const Member& member : workload.pods) {
    if (!cluster.Exists(member.pod)) continue;
    const bool active = cluster.IsActive(member.pod);
    const bool updated = member.revision == object.revision || !Rolls(object);
    if (active) ++(updated ? status.updated : old);
    if (cluster.IsAvailable(member.pod)) {
      ++status.ready;
    } else if (const int guilt = !active ? 1 : updated ? 3 : 2; guilt > blame) {
      blame = guilt;
      status.blocker = member.pod;
    }
  }
  const bool whole = status.ready >= status.desired;
  const std::string_view paused = WhyPaused(object, old);
  if (whole && old == 0) {
    status.blocker.reset();
  } else if (!paused.empty() && (whole || (object.paused && !status.blocker))) {
    status.state = WorkloadState::kPaused;
    status.message = paused;
  } else {
    status.state = workload.rolling || old > 0 ? WorkloadState::kStalled : WorkloadState::kShort;
    const auto failure = workload.failures.find(object.revision);
    if (failure != workload.failures.end()) status.message = failure->second;
  }
  return status;
}

}  // namespace

bool IsManaged(std::string_view kind) {
  return kind == "Deployment" || kind == "Job" || kind == "ReplicationController" || kind.ends_with("Set");
}

std::vector<const api::Workload*> WorkloadManager::All() const {
  std::vector<const api::Workload*> all;
  for (const Managed& workload : workloads_) {
    if (!workload.gone) all.push_back(workload.object.get());
  }
  return all;
}

uint32_t WorkloadManager::IndexOf(std::string_view kind, std::string_view namespace_name,
                                  std::string_view name) const {
  const uint32_t index = PlaceOf(kind, namespace_name, name);
  return index != kNone && !workloads_[index].gone ? index : kNone;
}

uint32_t WorkloadManager::PlaceOf(std::string_view kind, std::string_view namespace_name,
                                  std::string_view name) const {
  const auto is_wanted = [&](uint32_t index) {
    const api::ObjectMeta& metadata = workloads_[index].object->metadata;
    return metadata.name == name && metadata.namespace_name == namespace_name && metadata.kind == kind;
  };
  return index_.Find(HashOf(namespace_name, name), is_wanted).value_or(kNone);
}

const api::Workload* WorkloadManager::Find(std::string_view kind, std::string_view namespace_name,
                                           std::string_view name) const {
  const uint32_t index = IndexOf(kind, namespace_name, name);
  return index != kNone ? workloads_[index].object.get() : nullptr;
}

const api::Workload* WorkloadManager::WorkloadOf(PodId pod) const {
  return OwnerOf(pod) != kNone ? workloads_[OwnerOf(pod)].object.get() : nullptr;
}

void WorkloadManager::SetOwner(PodId pod, uint32_t workload) {
  if (pod >= owners_.size()) owners_.resize(pod + 1, kNone);
  owners_[pod] = workload;
}

void WorkloadManager::Put(const api::Ref<api::Workload>& workload) {
  const api::ObjectMeta& metadata = workload->metadata;
  if (!IsManaged(metadata.kind)) return;
  uint32_t index = PlaceOf(metadata.kind, metadata.namespace_name, metadata.name);
  const bool is_new = index == kNone;
  if (is_new) {
    index = static_cast<uint32_t>(workloads_.size());
    index_.Add(HashOf(metadata.namespace_name, metadata.name), index);
    workloads_.emplace_back();
  }
  Managed& managed = workloads_[index];
  if (is_new || managed.gone) {
    // Pods of a deleted workload of this name may still be terminating.
    managed = {.object = workload->first_version ? workload->first_version : workload,
               .names_drawn = managed.names_drawn};
    managed.current = managed.object;
    const std::string generation = metadata.annotations.Get(api::kAnnotationTemplateGeneration);
    managed.template_generation = api::ParseWholeNumber(generation).value_or(1);
  }
  if (managed.object->revision != workload->revision) {
    ++managed.template_generation;
    managed.rolling = Rolls(*workload) && !managed.pods.empty();
  }
  managed.object = workload;
  stale_.insert(index);
}

void WorkloadManager::Delete(const Context& context, const api::Workload& workload) {
  const uint32_t index =
      IndexOf(workload.metadata.kind, workload.metadata.namespace_name, workload.metadata.name);
  if (index == kNone) return;
  Managed& managed = workloads_[index];
  managed.gone = true;
  for (const Member& member : managed.pods)
    context.Stop(member.pod, PodOutcome::kDeleted, "Killing", workload.Name() + " was deleted");
  for (const ReplicaSet& set : managed.replica_sets) context.cluster.Apply(cluster::Drop{set.object});
}

void WorkloadManager::Retry() {
  generations_.clear();
  for (uint32_t i = 0; i < workloads_.size(); ++i) {
    Managed& workload = workloads_[i];
    if (!workload.failures.empty()) stale_.insert(i);
    workload.failures.clear();
    workload.created = workload.refused = 0;
  }
}

void WorkloadManager::Sync(const Context& context) {
  // A copy, as replacing an orphan adds to the journal.
  while (seen_ < context.cluster.journal().size())
    See(context, cluster::Change(context.cluster.journal()[seen_++]));
  for (const uint32_t index : std::exchange(stale_, {})) SyncOne(context, index);
}

void WorkloadManager::See(const Context& context, const cluster::Change& change) {
  if (std::holds_alternative<cluster::SetNodes>(change)) {
    for (uint32_t i = 0; i < workloads_.size(); ++i) {
      if (workloads_[i].object->metadata.kind == "DaemonSet") stale_.insert(i);
    }
  }
  const std::optional<PodId> pod = cluster::PodWhoseHealthChanges(change);
  if (!pod) return;
  const auto* deletion = std::get_if<cluster::Delete>(&change);
  const bool refused = deletion != nullptr && deletion->refused;
  if (const uint32_t owner = OwnerOf(*pod); owner != kNone) {
    stale_.insert(owner);
    if (refused) ++workloads_[owner].refused;
  } else if (replaces_orphans_ && !refused && !context.cluster.IsActive(*pod)) {
    ReplaceOrphan(context, *pod, deletion != nullptr);
  }
}

void WorkloadManager::ReplaceOrphan(const Context& context, PodId pod, bool gone) {
  const api::Pod& old = context.PodOf(pod);
  const api::OwnerReference* owner = old.metadata.Controller();
  if (owner == nullptr || owner->kind == "DaemonSet" || owner->kind == "Node") return;
  const bool keeps_name = owner->kind == "StatefulSet";
  // One that was terminating in the input has been replaced already, unless its name was needed.
  if (keeps_name ? !gone : old.metadata.deletion_timestamp.has_value()) return;
  if (!context.history.departures.contains(pod) && !context.cluster.StateOf(pod).preempted) return;
  if (!replaced_orphans_.insert(pod).second) return;
  const int generation = generations_[pod] + 1;
  if (generation > kMaxGenerations) {
    context.Report(old.metadata.Diagnose(
        Severity::kWarning, "endless-replacement",
        fmt::format("{}/{}: its pods keep being removed, and Kubernetes would replace them without end",
                    api::ToLower(owner->kind), owner->name)));
    return;
  }
  api::Pod copy{old.metadata, old.spec};
  copy.metadata.uid.clear();
  copy.metadata.creation_timestamp = context.now;
  copy.metadata.deletion_timestamp.reset();
  if (!keeps_name)
    copy.metadata.name = owner->name + "-" + api::NameSuffix(api::StableHash(old.metadata.name), 5);
  generations_[context.cluster.CreatePod(std::make_shared<api::Pod>(std::move(copy)))] = generation;
}

void WorkloadManager::SyncOne(const Context& context, uint32_t index) {
  Managed& workload = workloads_[index];
  if (workload.gone || workload.object->metadata.deletion_timestamp) return;
  std::erase_if(workload.pods, [&](const Member& member) { return !context.cluster.Exists(member.pod); });
  const size_t before = workload.pods.size();
  const std::string_view kind = workload.object->metadata.kind;
  if (kind == "Deployment") {
    SyncDeployment(context, workload);
  } else if (kind == "StatefulSet") {
    SyncStatefulSet(context, workload);
  } else if (kind == "DaemonSet") {
    SyncDaemonSet(context, workload);
  } else if (kind == "Job") {
    SyncJob(context, workload);
  } else {
    workload.desired = workload.object->replicas;
    SyncReplicas(context, workload, *workload.object, workload.desired);
  }
  for (size_t i = before; i < workload.pods.size(); ++i) SetOwner(workload.pods[i].pod, index);
  if (workload.rolling)
    workload.rolling = StatusOf(context.cluster, workload).state != WorkloadState::kComplete;
}

std::vector<WorkloadStatus> WorkloadManager::Statuses(const cluster::Cluster& cluster) const {
  std::vector<WorkloadStatus> statuses;
  for (const Managed& workload : workloads_) {
    if (!workload.gone) statuses.push_back(StatusOf(cluster, workload));
  }
  return statuses;
}

}  // namespace schedlab::controllers
