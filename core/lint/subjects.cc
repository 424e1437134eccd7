#include <unordered_map>

#include "api/names.h"
#include "lint/linter.h"

namespace schedlab::lint {
namespace {

using cluster::PodId;

bool IsWritten(const api::Workload& workload) {
  return lint::IsWritten(workload.metadata) || workload.first_version != nullptr;
}

std::string_view RevisionOf(const api::Pod& pod) {
  const std::string* hash = pod.metadata.labels.Find(api::kLabelPodTemplateHash);
  return hash != nullptr ? std::string_view(*hash) : std::string_view();
}

// Equal for pods that are alike.
uint64_t Fingerprint(const api::Pod& pod) {
  uint64_t sum = api::StableHash(pod.metadata.namespace_name);
  for (const auto& [key, value] : pod.metadata.labels) sum = (sum * 31) + api::StableHash(value);
  return sum;
}

bool AreAlike(const api::Pod& a, const api::Pod& b) {
  return a.metadata.namespace_name == b.metadata.namespace_name && a.metadata.labels == b.metadata.labels &&
         a.node_name == b.node_name && (a.spec == b.spec || *a.spec == *b.spec);
}

bool FailAlike(const scheduler::Decision* a, const scheduler::Decision* b) {
  return a == nullptr || b == nullptr ? a == b : a->message == b->message;
}

// By kind, namespace and name.
template <typename T>
void AddCurrent(const simulation::Simulation& simulation, api::Objects& objects) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  std::vector<std::pair<Key, const api::Ref<T>*>> sorted;
  simulation.cluster().store().ForEach<T>([&](const api::Ref<T>& object) {
    sorted.emplace_back(Key(object->metadata.kind, object->metadata.namespace_name, object->metadata.name),
                        &object);
  });
  std::ranges::stable_sort(sorted);
  for (const auto& [key, object] : sorted) objects.Add(*object);
}

class Finder {
 public:
  explicit Finder(const simulation::Simulation& simulation) : simulation_(simulation) {}

  // After the workloads.
  void AddPod(PodId id) {
    if (!simulation_.OutcomeOf(id) && (WasRunning(id) || !simulation_.cluster().Exists(id))) return;
    const scheduler::Decision* decision = simulation_.scheduler().DecisionOn(id);
    const bool active = simulation_.cluster().IsActive(id);
    const bool waits = active && decision != nullptr && decision->outcome == PodOutcome::kUnschedulable;
    const scheduler::Decision* failure = waits && !decision->message.empty() ? decision : nullptr;

    if (const api::Workload* workload = simulation_.WorkloadOf(id)) {
      AddReplica(*workload, id, active, failure);
    } else if (active && !WasRunning(id)) {
      AddLonePod(id, failure);
    }
  }

  void AddWorkload(const api::Workload& workload) {
    by_workload_[&workload] = subjects_.size();
    subjects_.push_back({workload.pod_template.get(), workload.metadata.namespace_name, &workload});
  }

  std::vector<Subject> Take() {
    std::erase_if(subjects_, [](const Subject& subject) {
      if (subject.failure != nullptr || subject.pod->status.phase == "Pending") return false;
      return !(subject.workload != nullptr ? IsWritten(*subject.workload)
                                           : lint::IsWritten(subject.pod->metadata));
    });
    return std::move(subjects_);
  }

 private:
  bool WasRunning(PodId id) const { return simulation_.cluster().pods().TraitsOf(id).came_running; }

  void AddReplica(const api::Workload& workload, PodId id, bool active, const scheduler::Decision* failure) {
    const api::Pod& pod = *simulation_.cluster().pods()[id].pod;
    const auto found = by_workload_.find(&workload);
    if (found == by_workload_.end()) return;  // It was deleted.
    const size_t index = found->second;
    Subject& subject = subjects_[index];
    const std::string_view revision = RevisionOf(pod);
    subject.rolled |= first_revision_.try_emplace(index, revision).first->second != revision;
    if (!active || WasRunning(id)) return;
    ++subject.count;
    // Pods come in order of age.
    if (subject.failure == nullptr || revision != RevisionOf(*subject.pod)) {
      subject.pod = &pod;
      subject.id = id;
      subject.failure = failure;
    }
  }

  void AddLonePod(PodId id, const scheduler::Decision* failure) {
    const api::Pod& pod = *simulation_.cluster().pods()[id].pod;
    if (last_lone_ && FailAlike(failure, subjects_[*last_lone_].failure) &&
        AreAlike(pod, *subjects_[*last_lone_].pod)) {
      ++subjects_[*last_lone_].count;
      return;
    }
    const auto [entry, is_new] = by_fingerprint_.try_emplace(Fingerprint(pod), subjects_.size());
    if (is_new || !AreAlike(pod, *subjects_[entry->second].pod) ||
        !FailAlike(failure, subjects_[entry->second].failure)) {
      entry->second = subjects_.size();
      subjects_.push_back(
          {.pod = &pod, .namespace_name = pod.metadata.namespace_name, .id = id, .failure = failure});
    }
    ++subjects_[entry->second].count;
    last_lone_ = entry->second;
  }

  const simulation::Simulation& simulation_;
  std::vector<Subject> subjects_;
  // Each of these gives or takes an index into subjects_.
  std::unordered_map<const api::Workload*, size_t> by_workload_;
  std::unordered_map<uint64_t, size_t> by_fingerprint_;
  std::unordered_map<size_t, std::string_view> first_revision_;
  std::optional<size_t> last_lone_;
};

}  // namespace

bool IsWritten(const api::ObjectMeta& metadata) {
  if (metadata.IsFromCluster() && !metadata.last_applied.exists()) return false;  // Far quicker to tell.
  return metadata.origin.exists() && !metadata.origin["metadata"]["uid"].exists();
}

api::Objects FindSelectingObjects(const simulation::Simulation& simulation) {
  api::Objects objects;
  AddCurrent<api::Workload>(simulation, objects);
  AddCurrent<api::Service>(simulation, objects);
  AddCurrent<api::PodDisruptionBudget>(simulation, objects);
  return objects;
}

std::vector<Subject> FindSubjects(const simulation::Simulation& simulation, const api::Objects& objects) {
  Finder finder(simulation);
  for (const auto& workload : objects.All<api::Workload>()) {
    const bool is_made = workload->metadata.kind == "ReplicaSet" &&
                         simulation.cluster().workloads().ControllerOf(workload->metadata) != nullptr;
    if (!workload->IsCustom() && !is_made) finder.AddWorkload(*workload);
  }
  for (PodId pod = 0; pod < simulation.cluster().end_of_pods(); ++pod) finder.AddPod(pod);
  return finder.Take();
}

}  // namespace schedlab::lint
