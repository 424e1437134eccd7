// How workloads find the pods and replica sets that the input gave them.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "api/names.h"
#include "api/well_known.h"
#include "controllers/workloads/workload_manager.h"

namespace schedlab::controllers {
namespace {

// A pod does not hold its template, so its labels must tell. Without them it counts as up to date.
uint64_t RevisionOfPod(Managed& workload, const api::Pod& pod) {
  const api::Workload& original = workload.Original();
  const std::string_view kind = original.metadata.kind;
  const std::string label = pod.metadata.labels.Get(kLabelRevision);
  std::string own;
  std::string newest;
  if (kind == "StatefulSet") {
    own = label;
    newest = original.metadata.origin["status"]["updateRevision"].text();
  } else if (kind == "DaemonSet") {
    own = pod.metadata.labels.Get(kLabelTemplateGeneration);
    newest = original.metadata.annotations.Get(api::kAnnotationTemplateGeneration);
  }
  if (!own.empty() && !newest.empty() && own != newest) return api::StableHash(own);
  if (!label.empty()) workload.revision_labels.emplace(original.revision, label);
  return original.revision;
}

// For a pod whose replica set is not in the input. The first gets the Deployment's template; any other
// is taken to be older, and makes its pods like this one.
ReplicaSet ImplyReplicaSet(const Context& context, const Managed& deployment, const api::Pod& pod) {
  const api::Workload& original = deployment.Original();
  auto set = std::make_shared<api::Workload>(
      *NewReplicaSet(original, pod.metadata.labels.Get(api::kLabelPodTemplateHash)));
  set->metadata.uid = pod.metadata.Controller()->uid;
  if (!deployment.replica_sets.empty()) {
    set->revision = api::StableHash(set->metadata.name);
    set->pod_template = std::make_shared<api::Pod>(api::Pod{pod.metadata, pod.spec});
  } else if (!original.metadata.IsFromCluster()) {
    context.Report(original.metadata.Doubt(
        Sway::kWorse, "unknown-template",
        fmt::format("{} has pods in the input, but not the template that made them, so it starts no rollout; "
                    "add the cluster's Deployments or ReplicaSets",
                    original.Name())));
  }
  context.cluster.Put(api::Ref<api::Workload>(set));
  return {.object = set, .implied = true};
}

}  // namespace

void WorkloadManager::Adopt(const Context& context) {
  std::vector<PodId> pods = std::exchange(new_orphans_, {});
  if (std::exchange(any_new_, false)) {
    AdoptReplicaSets();
    pods.insert(pods.end(), orphans_.begin(), orphans_.end());
    orphans_.clear();
  }
  // The newest first, since a rollout's newest pod is of its newest template.
  std::vector<std::pair<int64_t, PodId>> by_age;
  by_age.reserve(pods.size());
  for (const PodId pod : pods) {
    if (const cluster::PodTraits& traits = context.TraitsOf(pod); traits.brood != 0)
      by_age.emplace_back(-traits.created, pod);
  }
  if (!std::ranges::is_sorted(by_age)) std::sort(by_age.begin(), by_age.end());
  by_age.erase(std::unique(by_age.begin(), by_age.end()), by_age.end());
  // By brood and class: the workload that took such a pod, and as what.
  std::unordered_map<uint64_t, std::pair<uint32_t, Member>> precedents;

  for (const auto& [age, pod] : by_age) {
    if (!context.cluster.Exists(pod) || OwnerOf(pod) != kNone) continue;
    const uint64_t likeness =
        (uint64_t{context.TraitsOf(pod).brood} << 32) | context.cluster.groups().ClassOf(pod);
    if (const auto known = precedents.find(likeness); known != precedents.end()) {
      auto [index, member] = known->second;
      member.pod = pod;
      Enlist(context, index, member);
    } else if (AdoptPod(context, pod); OwnerOf(pod) != kNone) {
      precedents.try_emplace(likeness, OwnerOf(pod), At(OwnerOf(pod)).pods.back());
    } else {
      orphans_.push_back(pod);
    }
  }
}

void WorkloadManager::AdoptReplicaSets() {
  std::erase_if(loose_replica_sets_, [&](uint32_t index) { return At(index).gone; });
  std::vector<uint32_t> sets(loose_replica_sets_.begin(), loose_replica_sets_.end());
  std::ranges::stable_sort(sets, {}, [&](uint32_t index) {
    const api::ObjectMeta& metadata = At(index).object->metadata;
    return std::tie(metadata.creation_timestamp, metadata.name);
  });
  for (const uint32_t loose : sets) {
    Managed* set = &Edit(loose);
    const api::ObjectMeta& metadata = set->object->metadata;
    const api::OwnerReference* owner = metadata.Controller();
    const uint32_t index = owner != nullptr && owner->kind == "Deployment"
                               ? IndexOf(owner->kind, metadata.namespace_name, owner->name)
                               : kNone;
    if (index == kNone || !metadata.IsControlledBy(At(index).object->metadata)) continue;
    Managed& deployment = Edit(index);
    for (const Member& member : set->pods) {
      deployment.pods.push_back(
          {member.pod, member.revision, static_cast<uint32_t>(deployment.replica_sets.size())});
      SetOwner(member.pod, index);
    }
    deployment.replica_sets.push_back(
        {set->object, set->object->replicas,
         api::ParseWholeNumber(metadata.annotations.Get("deployment.kubernetes.io/desired-replicas")),
         api::ParseWholeNumber(metadata.annotations.Get("deployment.kubernetes.io/max-replicas"))
             .value_or(0)});
    set->gone = true;
    loose_replica_sets_.erase(loose);
    Touch(loose);
    stale_.insert(index);
  }
}

void WorkloadManager::AdoptPod(const Context& context, PodId pod) {
  const api::Pod& object = context.PodOf(pod);
  const api::ObjectMeta& metadata = object.metadata;
  const api::OwnerReference& owner = *metadata.Controller();
  Member member{pod, 0};
  uint32_t index = IndexOf(owner.kind, metadata.namespace_name, owner.name);
  if (index != kNone) {
    if (owner.kind == "Deployment" || owner.kind == "CronJob" ||
        !metadata.IsControlledBy(At(index).object->metadata))
      return;
    member.revision = RevisionOfPod(Edit(index), object);
  } else {
    if (owner.kind != "ReplicaSet") return;
    const api::Workload* given = context.cluster.workloads().ControllerOf(metadata);
    const std::string suffix = "-" + metadata.labels.Get(api::kLabelPodTemplateHash);
    const api::OwnerReference* above = given != nullptr ? given->metadata.Controller() : nullptr;
    if (above == nullptr && !owner.name.ends_with(suffix)) return;
    index = IndexOf("Deployment", metadata.namespace_name,
                    above != nullptr ? above->name : owner.name.substr(0, owner.name.size() - suffix.size()));
    if (index == kNone) return;
    std::vector<ReplicaSet>& sets = Edit(index).replica_sets;
    auto set = std::ranges::find_if(
        sets, [&](const ReplicaSet& one) { return metadata.IsControlledBy(one.object->metadata); });
    if (set == sets.end() && given != nullptr) return;
    if (set == sets.end()) set = sets.insert(set, ImplyReplicaSet(context, At(index), object));
    member = {pod, set->object->revision, static_cast<uint32_t>(set - sets.begin())};
  }
  Enlist(context, index, member);
  Managed& workload = Edit(index);
  workload.rolling |= member.revision != workload.object->revision && Rolls(*workload.object);
  stale_.insert(index);
}

void WorkloadManager::Enlist(const Context& context, uint32_t index, const Member& member) {
  constexpr int32_t kMostAhead = 64;
  Managed& workload = Edit(index);
  if (workload.pods.empty()) workload.pods.reserve(std::clamp(workload.object->replicas, 1, kMostAhead));
  workload.pods.push_back(member);
  SetOwner(member.pod, index);
  if (workload.replica_sets.empty()) return;
  if (ReplicaSet& set = workload.replica_sets[member.replica_set];
      set.implied && context.cluster.IsActive(member.pod))
    ++set.replicas;
}

}  // namespace schedlab::controllers
