// Keeps the workloads, and calls their controllers. See adoption.cc for how they find their pods.
#include "controllers/workloads/workload_manager.h"

#include <fmt/format.h>

#include <numeric>

#include "api/names.h"
#include "api/well_known.h"
#include "scheduler/template_fit.h"

namespace schedlab::controllers {
namespace {

constexpr int kMaxGenerations = 10;

struct KindSync {
  std::string_view kind;
  void (*sync)(const Context&, Managed&);
};

constexpr auto kKindSyncs = std::to_array<KindSync>({
    {"Deployment", SyncDeployment},
    {"ReplicaSet", SyncReplicaSet},
    {"ReplicationController", SyncReplicaSet},
    {"StatefulSet", SyncStatefulSet},
    {"DaemonSet", SyncDaemonSet},
    {"Job", SyncJob},
    {"CronJob", nullptr},
});

// They come first in the table of kinds.
bool IsRuleForPods(const api::Object& object) {
  static const size_t kLast = api::Object(api::Ref<api::MutatingWebhookConfiguration>()).index();
  return object.index() <= kLast;
}

// Empty if nothing holds back a rollout that has so many old pods left.
std::string_view WhyPaused(const api::Workload& workload, int64_t old) {
  if (workload.paused) return "it is paused";
  if (workload.strategy.type == "OnDelete") return "with OnDelete, old pods stay until they are deleted";
  return old <= workload.strategy.partition ? "the pods below its partition keep the old template" : "";
}

// A DaemonSet's status goes by the oldest pod of each node, so a pod that surges beside an old one does not
// count.
int64_t CountSurging(const cluster::Cluster& cluster, const Managed& set) {
  const auto is_new = [&](const Member& member) { return member.revision == set.object->revision; };
  std::set<NodeId> with_old;
  for (const Member& member : set.pods) {
    if (cluster.Exists(member.pod) && !is_new(member)) with_old.insert(NodeOfDaemonPod(cluster, member.pod));
  }
  return std::ranges::count_if(set.pods, [&](const Member& member) {
    return is_new(member) && cluster.IsActive(member.pod) &&
           with_old.contains(NodeOfDaemonPod(cluster, member.pod));
  });
}

// Of many replicas, only once they are half.
void DropGone(const cluster::Cluster& cluster, Managed& workload) {
  const api::Workload& object = *workload.object;
  if (workload.pods.size() > MemberWatch::kFew && !object.job && object.metadata.kind != "DaemonSet" &&
      2 * workload.Count(cluster).all().existing > std::ssize(workload.pods))
    return;
  workload.layout +=
      std::erase_if(workload.pods, [&](const Member& member) { return !cluster.Exists(member.pod); });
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
  if (old > 0 && object.metadata.kind == "DaemonSet") status.updated -= CountSurging(cluster, workload);
  const bool whole = status.ready >= status.desired;
  const std::string_view paused = WhyPaused(object, old);
  if (workload.progress && !workload.progress->failure().empty()) {
    status.state = WorkloadState::kShort;
    status.message = "the Job has failed: " + workload.progress->failure();
    status.blocker.reset();
  } else if (whole && old == 0) {
    status.blocker.reset();
  } else if (!paused.empty() && (whole || (object.paused && !status.blocker && !object.job))) {
    status.state = WorkloadState::kPaused;
    status.message = paused;
  } else {
    status.state = workload.rolling || old > 0 ? WorkloadState::kStalled : WorkloadState::kShort;
    const auto failure = workload.failures.find(object.revision);
    if (failure != workload.failures.end()) std::tie(status.message, status.refused) = failure->second;
    if (const std::string* refusal = RefusalOf(workload); refusal != nullptr && !status.blocker) {
      status.message = *refusal;
      status.refused = true;
    }
  }
  return status;
}

}  // namespace

bool IsManaged(std::string_view kind) {
  return std::ranges::find(kKindSyncs, kind, &KindSync::kind) != kKindSyncs.end();
}

std::vector<const api::Workload*> WorkloadManager::All() const {
  std::vector<const api::Workload*> all;
  for (uint32_t index = 0; index < size(); ++index) {
    if (!At(index).gone) all.push_back(At(index).object.get());
  }
  return all;
}

std::vector<const api::Workload*> WorkloadManager::DaemonSets() const {
  std::vector<const api::Workload*> sets;
  sets.reserve(daemon_sets_.size());
  for (const uint32_t index : daemon_sets_) sets.push_back(At(index).object.get());
  return sets;
}

uint32_t WorkloadManager::IndexOf(std::string_view kind, std::string_view namespace_name,
                                  std::string_view name) const {
  const uint32_t index = PlaceOf(kind, namespace_name, name);
  return index != kNone && !At(index).gone ? index : kNone;
}

uint32_t WorkloadManager::PlaceOf(std::string_view kind, std::string_view namespace_name,
                                  std::string_view name) const {
  const auto is_wanted = [&](uint32_t index) {
    const api::ObjectMeta& metadata = At(index).object->metadata;
    return metadata.name == name && metadata.namespace_name == namespace_name && metadata.kind == kind;
  };
  return index_->Find(store::HashOfName(namespace_name, name), is_wanted).value_or(kNone);
}

const api::Workload* WorkloadManager::Find(std::string_view kind, std::string_view namespace_name,
                                           std::string_view name) const {
  const uint32_t index = IndexOf(kind, namespace_name, name);
  return index != kNone ? At(index).object.get() : nullptr;
}

const api::Workload* WorkloadManager::WorkloadOf(PodId pod) const {
  return OwnerOf(pod) != kNone ? At(OwnerOf(pod)).object.get() : nullptr;
}

const std::string* WorkloadManager::RefusalFor(PodId pod) const {
  return OwnerOf(pod) != kNone ? RefusalOf(At(OwnerOf(pod))) : nullptr;
}

bool WorkloadManager::IsOutdated(PodId pod) const {
  if (OwnerOf(pod) == kNone) return false;
  const Managed& workload = At(OwnerOf(pod));
  const auto member = std::ranges::find(workload.pods, pod, &Member::pod);
  return member != workload.pods.end() && member->revision != workload.object->revision;
}

bool WorkloadManager::AnyHasStopped(bool refused) const {
  return std::ranges::any_of(failing_, [&](uint32_t index) {
    return std::ranges::any_of(At(index).failures,
                               [&](const auto& one) { return one.second.second == refused; });
  });
}

Managed& WorkloadManager::Edit(uint32_t index) {
  Managed& workload = store::Own(workloads_.Edit(index));
  if (std::exchange(workload.step, steps_) != steps_) {
    workload.touched = false;
    workload.retried.clear();
    workload.created = workload.refused = 0;
  }
  return workload;
}

void WorkloadManager::SetOwner(PodId pod, uint32_t workload) {
  owners_.Extend(pod + 1);
  owners_.Edit(pod).index = workload;
}

void WorkloadManager::Touch(uint32_t index) {
  if (!std::exchange(Edit(index).touched, true)) touched_.push_back(index);
}

void WorkloadManager::Put(const api::Ref<api::Workload>& workload) {
  const api::ObjectMeta& metadata = workload->metadata;
  uint32_t index = PlaceOf(metadata.kind, metadata.namespace_name, metadata.name);
  const bool is_new = index == kNone;
  if (is_new) {
    index = static_cast<uint32_t>(workloads_.size());
    store::Own(index_).Add(store::HashOfName(metadata.namespace_name, metadata.name), index);
    workloads_.Add(std::make_shared<Managed>());
  }
  Managed& managed = Edit(index);
  if (is_new || managed.gone) {
    // Pods of a deleted workload of this name may still be terminating.
    managed = {.object = workload->first_version ? workload->first_version : workload,
               .touched = managed.touched,
               .step = steps_,
               .names_drawn = managed.names_drawn,
               .index = index};
    managed.current = managed.object;
    const std::string generation = metadata.annotations.Get(api::kAnnotationTemplateGeneration);
    managed.template_generation = api::ParseWholeNumber(generation).value_or(1);
    if (metadata.kind == "DaemonSet") daemon_sets_.insert(index);
    any_new_ = true;
  }
  if (metadata.kind == "ReplicaSet" && metadata.Controller() != nullptr) {
    loose_replica_sets_.insert(loose_replica_sets_.end(), index);
    any_new_ = true;
  }
  if (managed.object->revision != workload->revision) {
    ++managed.template_generation;
    managed.trial.done = false;
    managed.rolling = Rolls(*workload) && !managed.pods.empty();
  }
  managed.object = workload;
  stale_.insert(stale_.end(), index);
  Touch(index);
}

bool WorkloadManager::IsMadeByDeployment(const api::Workload& workload) const {
  const api::OwnerReference* owner = workload.metadata.Controller();
  const uint32_t index =
      owner != nullptr ? PlaceOf(owner->kind, workload.metadata.namespace_name, owner->name) : kNone;
  return index != kNone && std::ranges::any_of(At(index).replica_sets, [&](const ReplicaSet& set) {
           return set.object.get() == &workload;
         });
}

void WorkloadManager::Start(const Context& context) {
  const store::Table& given = context.store().TableOf<api::Workload>();
  store::Own(index_).Reserve(given.id_limit());
  for (store::ObjectId id = 0; id < given.id_limit(); ++id) {
    if (id + store::kLookAhead < given.id_limit())
      store::Prefetch(context.store().Get<api::Workload>(id + store::kLookAhead).get());
    if (given.Exists(id)) Put(context.store().Get<api::Workload>(id));
  }
  orphans_.resize(context.cluster.end_of_pods());
  std::iota(orphans_.begin(), orphans_.end(), 0);
  Adopt(context);
}

// Whatever else lifts a refusal takes a step, after which all try again.
void WorkloadManager::RetryIfQuotaIsFreed(const Context& context, const store::Change& change) {
  const api::ObjectMeta* freed = nullptr;
  if (const auto* deletion = std::get_if<store::Delete>(&change)) freed = &api::MetadataOf(deletion->object);
  if (const auto* overstay = std::get_if<store::Overstay>(&change))
    freed = &context.PodOf(overstay->pod).metadata;
  if (freed == nullptr) return;
  if (auto waiting = refused_.extract(freed->namespace_name)) stale_.merge(waiting.mapped());
}

void WorkloadManager::OnChange(const Context& context, const store::Change& change) {
  if (!refused_.empty()) RetryIfQuotaIsFreed(context, change);
  if (const store::Write* write = store::WriteOf(change); write != nullptr && IsRuleForPods(write->object))
    ++rules_version_;
  if (const store::Write* put = store::MatchPut<api::Workload>(change)) {
    if (!IsMadeByDeployment(*put->As<api::Workload>())) Put(std::get<api::Ref<api::Workload>>(put->object));
  } else if (const auto* deleted = store::Match<store::Delete, api::Workload>(change)) {
    const api::ObjectMeta& metadata = api::MetadataOf(deleted->object);
    const uint32_t index = IndexOf(metadata.kind, metadata.namespace_name, metadata.name);
    if (index == kNone) return;
    Edit(index).gone = true;
    daemon_sets_.erase(index);
    deleted_.push_back(index);
    Touch(index);
  } else if (const store::Write* node = store::MatchPut<api::Node>(change)) {
    OnNodeChange(node->id);
  } else if (const auto* lost = store::Match<store::Delete, api::Node>(change)) {
    OnNodeChange(lost->id);
  } else if (const store::Write* pod = store::MatchPut<api::Pod>(change)) {
    if (pod->As<api::Pod>()->is_of_load) {
      ++load_pods_;
    } else if (steps_ > 0 && OwnerOf(pod->id) == kNone &&
               pod->As<api::Pod>()->metadata.Controller() != nullptr) {
      new_orphans_.push_back(pod->id);
    }
  } else {
    OnPodChange(context, change);
  }
}

void WorkloadManager::OnNodeChange(NodeId node) {
  stale_.insert(daemon_sets_.begin(), daemon_sets_.end());
  for (auto at = tried_on_.find(node); at != tried_on_.end() && at->first == node; at = tried_on_.erase(at)) {
    if (TemplateTrial& trial = Edit(at->second).trial; trial.node == node) trial.done = false;
    stale_.insert(at->second);
  }
}

void WorkloadManager::OnTimer(uint32_t key) {
  Managed& workload = Edit(key / 2);
  if (key == workload.TimerKey(true) && workload.progress) store::Own(workload.progress).Wake();
  stale_.insert(workload.index);
}

bool WorkloadManager::OnSettled(const Context& context) {
  if (untried_.empty()) return false;
  scheduler::TemplateFit fit(context.scheduler);
  for (const uint32_t index : std::exchange(untried_, {})) {
    Managed& workload = Edit(index);
    if (workload.gone || !MakesNoPodYet(*workload.object)) continue;
    TryTemplates(context, workload, fit);
    if (workload.trial.pod) SetOwner(*workload.trial.pod, index);
    tried_on_.emplace(workload.trial.node, index);
    stale_.insert(index);
  }
  return true;
}

void WorkloadManager::OnPodChange(const Context& context, const store::Change& change) {
  const std::optional<PodId> pod = store::PodWhoseHealthChanges(change);
  if (!pod) return;
  const auto* deletion = std::get_if<store::Delete>(&change);
  const bool refused = deletion != nullptr && deletion->refused;
  if (const uint32_t owner = OwnerOf(*pod); owner != kNone) {
    stale_.insert(owner);
    if (refused) ++Edit(owner).refused;
  } else if (steps_ > 0 && !refused && !context.PodOf(*pod).is_of_load &&
             context.PodOf(*pod).metadata.Controller() != nullptr) {
    changed_orphans_.emplace_back(*pod, deletion != nullptr);
  }
}

void WorkloadManager::OnStep(const Context& context, const StepNotice&) {
  ++steps_;
  generations_.clear();
  touched_.clear();
  for (const uint32_t index : std::exchange(failing_, {})) {
    if (At(index).failures.empty()) continue;
    Managed& workload = Edit(index);
    stale_.insert(index);
    workload.trial.done = false;
    ForgetRefusals(context, workload);
    workload.failures.clear();
  }
}

void WorkloadManager::Sync(const Context& context) {
  for (const uint32_t index : std::exchange(deleted_, {})) {
    Managed& workload = Edit(index);
    ForgetRefusals(context, workload);
    for (const Member& member : workload.pods)
      context.Stop(member.pod, PodOutcome::kDeleted, "Killing", workload.object->Name() + " was deleted");
    context.history.unstored.DeleteFinished(
        [&](const api::Pod& pod) { return pod.metadata.IsControlledBy(workload.object->metadata); });
    for (const ReplicaSet& set : workload.replica_sets) context.cluster.Delete(set.object);
  }
  Adopt(context);
  for (const auto& [pod, gone] : std::exchange(changed_orphans_, {})) {
    if (OwnerOf(pod) == kNone && !context.cluster.IsActive(pod)) ReplaceOrphan(context, pod, gone);
  }
  for (const uint32_t index : std::exchange(stale_, {})) {
    SyncOne(context, index);
    if (!At(index).failures.empty()) failing_.insert(index);
  }
}

void WorkloadManager::ReplaceOrphan(const Context& context, PodId pod, bool gone) {
  const api::Pod& old = context.PodOf(pod);
  const api::OwnerReference* owner = old.metadata.Controller();
  if (owner == nullptr || owner->kind == "DaemonSet" || owner->kind == "Node") return;
  const bool keeps_name = owner->kind == "StatefulSet";
  // One that was terminating in the input has been replaced already, unless its name was needed.
  if (keeps_name ? !gone : old.metadata.deletion_timestamp.has_value()) return;
  const auto departure = context.history.departures.find(pod);
  if (departure == context.history.departures.end() ? !context.cluster.StateOf(pod).preempted
                                                    : departure->second.outcome == PodOutcome::kSucceeded ||
                                                          departure->second.outcome == PodOutcome::kFailed)
    return;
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
  Touch(index);
  Managed& workload = Edit(index);
  // While a load brings new pods, to replace its own again and again is no sign of a loop.
  if (std::exchange(workload.load_pods, load_pods_) != load_pods_) workload.created = 0;
  // What a trial of its template found stands until the next.
  if (!workload.trial.done || !MakesNoPodYet(*workload.object)) ForgetRefusals(context, workload);
  if (workload.gone || workload.object->metadata.deletion_timestamp) return;
  const std::string_view kind = workload.object->metadata.kind;
  if (std::exchange(workload.rules_version, rules_version_) != rules_version_) workload.admitted = {};
  if (kind == "Job") CountEndedPods(context, workload);
  DropGone(context.cluster, workload);
  const size_t before = workload.pods.size();
  const auto row = std::ranges::find(kKindSyncs, kind, &KindSync::kind);
  if (row != kKindSyncs.end() && row->sync != nullptr) row->sync(context, workload);
  if (SyncTrial(context, workload)) untried_.insert(index);
  for (size_t i = before; i < workload.pods.size(); ++i) SetOwner(workload.pods[i].pod, index);
  const std::string& home = workload.object->metadata.namespace_name;
  if (RefusalOf(workload) != nullptr && !context.store().quotas().In(home).empty())
    refused_[home].insert(index);
  if (workload.rolling) {
    const Headcount& count = workload.Count(context.cluster);
    workload.rolling = count.all().available < workload.desired || count.outdated().active > 0;
  }
}

std::optional<WorkloadStatus> WorkloadManager::StatusAt(const cluster::Cluster& cluster,
                                                        uint32_t index) const {
  return At(index).gone ? std::nullopt : std::optional(StatusOf(cluster, At(index)));
}

extern const Factory kWorkloadManager = Make<WorkloadManager>;

}  // namespace schedlab::controllers
