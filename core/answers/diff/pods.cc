#include "answers/diff/pods.h"

#include <deque>
#include <list>

#include "answers/devices.h"
#include "api/names.h"
#include "result/summarize.h"

namespace schedlab::answers {
namespace {

using cluster::PodId;

// Each pod without a controller and each topmost workload, in input order.
std::vector<std::pair<Owner, const api::Pod*>> CastOf(const Run& run) {
  std::vector<std::pair<Owner, const api::Pod*>> cast;
  const api::Objects& objects = run.input().admitted.objects;
  for (const auto& workload : objects.All<api::Workload>()) {
    if (workload->metadata.Controller() == nullptr)
      cast.push_back({{workload->metadata.namespace_name, workload->Name()}, workload->pod_template.get()});
  }
  for (const auto& pod : objects.All<api::Pod>()) {
    if (pod->metadata.Controller() == nullptr)
      cast.push_back({{pod->metadata.namespace_name, "pod/" + pod->metadata.name}, pod.get()});
  }
  return cast;
}

// Containers are often named after their pod.
api::PodSpec Anonymous(const api::Pod& pod) {
  api::PodSpec spec = *pod.spec;
  for (api::Container& container : spec.containers) container.name.clear();
  return spec;
}

std::optional<Standing> StandingOf(const simulation::Simulation& simulation, PodId id) {
  const cluster::Cluster& cluster = simulation.cluster();
  const api::Pod& pod = *cluster.pods()[id].pod;
  if (cluster.IsActive(id) && cluster.IsBound(id))
    return Standing{pod.metadata.name, "Scheduled", cluster.nodes().NameOf(cluster.StateOf(id).node), "",
                    DevicesOf(cluster, id)};
  // A pod that is gone counts only if nothing stands in its place. Steps replace those of an absent
  // controller.
  const bool replaced = simulation.WorkloadOf(id) != nullptr ||
                        (pod.metadata.Controller() != nullptr && simulation.checkpoints().size() > 1);
  if (!cluster.IsActive(id) && replaced) return std::nullopt;
  const std::vector<PodResult> told = result::SummarizePods(simulation, {id}, /*explain=*/false);
  if (told.empty()) return std::nullopt;
  const PodResult& result = told[0];
  if (result.kubelet && !result.kubelet->admitted)
    return Standing{result.name, "Refused", "", result.kubelet->message};
  if (result.status == PodOutcome::kDeleted || result.status == PodOutcome::kSucceeded) return std::nullopt;
  return Standing{result.name, std::string(ToString(result.status)), "",
                  result.preempted_by.empty() ? result.message : "preempted by " + result.preempted_by};
}

using Pair = std::pair<std::optional<Standing>, std::optional<Standing>>;

// Moves to `pairs` the pods whose keys are equal. A pod with no key is left.
template <typename KeyOf>
void PairBy(std::vector<Standing>& before, std::vector<Standing>& after, std::vector<Pair>& pairs,
            KeyOf key_of) {
  std::multimap<std::string, size_t> open;
  for (size_t i = 0; i < before.size(); ++i) {
    if (std::optional<std::string> key = key_of(before[i])) open.emplace(std::move(*key), i);
  }
  std::vector<bool> taken(before.size());
  std::vector<Standing> left;
  for (Standing& pod : after) {
    const std::optional<std::string> key = key_of(pod);
    const auto match = key ? open.lower_bound(*key) : open.end();
    if (match == open.end() || match->first != *key) {
      left.push_back(std::move(pod));
      continue;
    }
    taken[match->second] = true;
    pairs.emplace_back(std::move(before[match->second]), std::move(pod));
    open.erase(match);
  }
  after = std::exchange(left, {});
  for (size_t i = 0; i < before.size(); ++i) {
    if (!taken[i]) left.push_back(std::move(before[i]));
  }
  before = std::move(left);
}

std::vector<Pair> PairUp(const Owner& owner, std::vector<Standing> before, std::vector<Standing> after) {
  using Key = std::optional<std::string>;
  std::vector<Pair> pairs;
  const auto pair_by = [&](auto key_of) {
    if (!before.empty() && !after.empty()) PairBy(before, after, pairs, key_of);
  };
  if (std::ranges::any_of(before, [](const Standing& pod) { return !pod.devices.empty(); }))
    pair_by([](const Standing& pod) {
      return pod.devices.empty() ? Key() : pod.node + " " + api::Join(pod.devices, " ");
    });
  pair_by([](const Standing& pod) -> Key { return pod.status + " " + pod.node + " " + pod.name; });
  pair_by([](const Standing& pod) -> Key { return pod.status + " " + pod.node; });
  // A DaemonSet's pod on another node is another pod.
  const bool can_move = owner.kind() != "daemonset";
  if (can_move) {
    pair_by([](const Standing& pod) { return pod.node.empty() ? Key() : pod.name; });
    pair_by([](const Standing& pod) { return pod.node.empty() ? Key() : ""; });
  }
  pair_by([](const Standing& pod) { return pod.node.empty() ? "" : Key(); });
  const auto placed = [](const std::vector<Standing>& pods) {
    return std::ranges::any_of(pods, [](const Standing& pod) { return !pod.node.empty(); });
  };
  if (can_move || !placed(before) || !placed(after)) {
    pair_by([](const Standing& pod) -> Key { return pod.name; });
    pair_by([](const Standing&) -> Key { return ""; });
  }
  for (Standing& pod : before) pairs.emplace_back(std::move(pod), std::nullopt);
  for (Standing& pod : after) pairs.emplace_back(std::nullopt, std::move(pod));
  return pairs;
}

std::optional<PodChangeKind> ChangeIn(const Pair& pair) {
  const auto& [before, after] = pair;
  if (!before) return PodChangeKind::kAdded;
  if (!after) return PodChangeKind::kRemoved;
  if (before->node.empty() != after->node.empty())
    return after->node.empty() ? PodChangeKind::kNoLongerFits : PodChangeKind::kNewlyFits;
  if (before->node != after->node) return PodChangeKind::kMoved;
  if (before->devices != after->devices) return PodChangeKind::kOtherDevices;
  return before->status != after->status ? std::optional(PodChangeKind::kStatusChanged) : std::nullopt;
}

}  // namespace

std::map<Owner, Owner> FindFormerNames(const Run& before, const Run& after) {
  const auto was = CastOf(before);
  const auto is = CastOf(after);
  const std::map<Owner, const api::Pod*> known_before(was.begin(), was.end());
  const std::map<Owner, const api::Pod*> known_after(is.begin(), is.end());
  const auto sketch = [](const Owner& owner, const api::Pod& pod) {
    const auto& containers = pod.spec->containers;
    return std::tuple(owner.namespace_name, std::string(owner.kind()), pod.node_name,
                      containers.empty() ? "" : containers[0].image);
  };
  using Gone = std::pair<Owner, api::PodSpec>;
  std::map<std::tuple<std::string, std::string, std::string, std::string>, std::list<Gone>> gone;
  for (const auto& [owner, pod] : was) {
    if (!known_after.contains(owner)) gone[sketch(owner, *pod)].emplace_back(owner, Anonymous(*pod));
  }
  std::map<Owner, Owner> former_names;
  for (const auto& [owner, pod] : is) {
    if (known_before.contains(owner)) continue;
    std::list<Gone>& alike = gone[sketch(owner, *pod)];
    const auto same = std::ranges::find(alike, Anonymous(*pod), &Gone::second);
    if (same == alike.end()) continue;
    former_names.emplace(owner, same->first);
    alike.erase(same);
  }
  return former_names;
}

Roster TakeRoster(const Run& run, const Result& result, const std::map<Owner, Owner>& former_names) {
  Roster roster;
  const auto pods_of = [&](const Owner& owner) -> std::vector<Standing>& {
    const auto former = former_names.find(owner);
    return roster[former != former_names.end() ? former->second : owner];
  };
  const cluster::Cluster& cluster = run.simulation()->cluster();
  std::pair<uint32_t, uint32_t> last_kin;  // Replicas follow one another.
  std::vector<Standing>* of_last = nullptr;
  for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    auto standing = StandingOf(*run.simulation(), pod);
    if (!standing) continue;
    const std::pair kin(BroodUnderWorkload(cluster, pod), cluster.groups().ClassOf(pod));
    if (std::exchange(last_kin, kin) != kin || kin.first == 0 || of_last == nullptr)
      of_last = &pods_of(OwnerOf(cluster, pod));
    of_last->push_back(std::move(*standing));
  }
  for (const apiserver::RejectedPod& pod : run.input().admitted.rejected_pods)
    pods_of({pod.namespace_name, "pod/" + pod.name}).push_back({pod.name, "Rejected", "", pod.message});
  for (const WorkloadResult& workload : result.workloads) {
    std::vector<Standing>& pods = pods_of(OwnerOf(workload));
    while (std::cmp_less(pods.size(), workload.desired)) pods.push_back({"", "NotCreated"});
  }
  return roster;
}

void CompareRosters(Roster before, Roster after, Diff& diff) {
  for (const auto& [owner, pods] : after) before.try_emplace(owner);
  std::map<PodChangeKind, std::deque<PodChange>> by_kind;  // They are too large to sort.
  for (auto& [owner, pods] : before) {
    for (Pair& pair : PairUp(owner, std::move(pods), std::move(after[owner]))) {
      if (const auto kind = ChangeIn(pair)) {
        by_kind[*kind].push_back({*kind, owner.namespace_name, owner.is_pod() ? "" : owner.name,
                                  std::move(pair.first), std::move(pair.second)});
      } else {
        ++diff.unchanged;
      }
    }
  }
  size_t count = 0;
  for (const auto& [kind, changes] : by_kind) count += changes.size();
  diff.changes.reserve(count);
  for (auto& [kind, changes] : by_kind) std::ranges::move(changes, std::back_inserter(diff.changes));
}

}  // namespace schedlab::answers
