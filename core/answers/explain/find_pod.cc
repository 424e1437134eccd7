#include "answers/explain/narrate.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "answers/census.h"
#include "answers/fixes/goal.h"
#include "api/field_error.h"
#include "api/forms.h"
#include "api/names.h"
#include "api/object.h"
#include "framework/wording.h"

namespace schedlab::answers {
namespace {

using framework::Listed;

struct Entry {
  std::string_view namespace_name;
  std::string_view name;
  std::string_view workload;
  const PodResult* result = nullptr;

  bool waits() const { return result != nullptr && IsWaiting(*result); }
  bool gone() const { return result != nullptr && !waits() && result->status != PodOutcome::kScheduled; }
};

// Of pods that had one name in turn, only the last. They point into `names` too.
std::vector<Entry> ListPods(const Run& run, const Result& result, std::deque<std::string>& names) {
  std::vector<Entry> entries;
  std::map<std::pair<std::string_view, std::string_view>, size_t> places;
  for (const PodResult& pod : result.pods) {
    const auto [at, is_new] = places.try_emplace({pod.namespace_name, pod.name}, entries.size());
    if (is_new) entries.emplace_back();
    entries[at->second] = {pod.namespace_name, pod.name, pod.workload, &pod};
  }
  const simulation::Simulation& simulation = *run.simulation();
  entries.reserve(entries.size() + simulation.cluster().end_of_pods());
  const api::Workload* last = nullptr;
  for (cluster::PodId pod = 0; pod < simulation.cluster().end_of_pods(); ++pod) {
    const api::ObjectMeta& metadata = simulation.cluster().pods()[pod].pod->metadata;
    if (!simulation.cluster().Exists(pod) || places.contains({metadata.namespace_name, metadata.name}))
      continue;
    const api::Workload* workload = simulation.WorkloadOf(pod);
    if (workload != nullptr && std::exchange(last, workload) != workload) names.push_back(workload->Name());
    entries.push_back(
        {metadata.namespace_name, metadata.name, workload != nullptr ? std::string_view(names.back()) : ""});
  }
  return entries;
}

struct Query {
  std::string namespace_name;  // Empty for any.
  std::string kind;
  std::string name;

  bool In(std::string_view home) const { return namespace_name.empty() || home == namespace_name; }
  bool NamesPod(const Entry& pod) const { return (kind.empty() || kind == "pod") && pod.name == name; }
  bool NamesWorkload(std::string_view workload) const {
    // A custom kind goes on with its group.
    return workload.ends_with("/" + name) &&
           (kind.empty() || workload.starts_with(kind + "/") || workload.starts_with(kind + "."));
  }
};

// A/B may be either of two things.
std::vector<Query> Readings(std::string_view text) {
  const std::vector<std::string> parts = api::Split(text, "/");
  if (parts.size() == 1) return {{"", "", parts[0]}};
  if (parts.size() < 2 || parts.size() > 3) return {};
  std::vector<Query> readings;
  if (const api::Kind* kind = api::KindCalled(parts[parts.size() - 2]))
    readings.push_back({parts.size() == 3 ? parts[0] : "", api::ToLower(kind->name), parts.back()});
  if (parts.size() == 2) readings.push_back({parts[0], "", parts[1]});
  readings.push_back(
      {parts.size() == 3 ? parts[0] : "", api::ToLower(parts[parts.size() - 2]), parts.back()});
  return readings;
}

FoundPod Pick(const Run& run, std::vector<const Entry*> matches, bool by_workload, std::string_view query) {
  const auto at_home = [&](const Entry* one) {
    return one->namespace_name == run.options().default_namespace;
  };
  if (std::ranges::any_of(matches, at_home)) std::erase_if(matches, std::not_fn(at_home));
  std::set<std::string> meanings;
  for (const Entry* one : matches)
    meanings.insert(fmt::format("{}/{}", one->namespace_name, by_workload ? one->workload : one->name));
  if (meanings.size() > 1) {
    return {.remark = fmt::format("{} could be any of {}", api::Quote(query),
                                  Listed({meanings.begin(), meanings.end()}, 5))};
  }
  const simulation::Simulation& simulation = *run.simulation();
  std::set<std::string_view> holding_up;
  if (matches.size() > 1) {
    for (const auto& pods : {fixes::KeptPods(simulation), fixes::StallingPods(simulation)}) {
      for (const cluster::PodId id : pods) {
        const api::ObjectMeta& metadata = simulation.cluster().pods()[id].pod->metadata;
        if (metadata.namespace_name == matches[0]->namespace_name) holding_up.insert(metadata.name);
      }
    }
  }
  const Entry& pod = **std::ranges::min_element(matches, {}, [&](const Entry* one) {
    return std::tuple(!one->waits(), !holding_up.contains(one->name), one->gone(), one->result == nullptr);
  });
  const bool stored = pod.result == nullptr || pod.result->status != PodOutcome::kRejected;
  FoundPod found{stored ? FindPodId(*run.simulation(), pod.namespace_name, pod.name) : std::nullopt,
                 pod.result};
  const auto present =
      static_cast<size_t>(std::ranges::count_if(matches, [](const Entry* one) { return !one->gone(); }));
  const auto waiting = static_cast<size_t>(std::ranges::count_if(matches, &Entry::waits));
  if (by_workload && present > 1 && waiting == 0 && !holding_up.contains(pod.name))
    found.remark =
        fmt::format("None of the {} pods of {} is waiting; this is one of them.", present, pod.workload);
  return found;
}

std::string Suggest(const std::vector<Entry>& pods, const std::string& name) {
  std::map<std::string_view, std::string> known;  // By bare name.
  std::vector<std::string> waiting;
  for (const Entry& pod : pods) {
    const std::string home = std::string(pod.namespace_name) + "/";
    if (pod.waits()) waiting.push_back(home + std::string(pod.name));
    known.emplace(pod.name, home + std::string(pod.name));
    if (!pod.workload.empty())
      known.emplace(pod.workload.substr(pod.workload.find('/') + 1), home + std::string(pod.workload));
  }
  std::vector<std::string_view> names;
  names.reserve(known.size());
  for (const auto& [bare, full] : known) names.push_back(bare);
  std::string_view meant = known.contains(name) ? std::string_view(name) : document::Closest(name, names);
  // A pod of a real cluster has another suffix than the one made here.
  for (std::string_view stem = name; meant.empty() && stem.find('-') != std::string_view::npos;) {
    stem = stem.substr(0, stem.rfind('-'));
    if (known.contains(stem)) meant = stem;
  }
  for (const std::string_view bare : names) {
    if (meant.empty() && name.size() > 2 && bare.find(name) != std::string_view::npos) meant = bare;
  }
  if (!meant.empty()) return fmt::format("; did you mean {}?", known[meant]);
  return waiting.empty() ? "" : fmt::format("; waiting for a node: {}", Listed(waiting));
}

// Null if the pod waits, as that comes first, or if the API server takes its workload's pods.
const WorkloadResult* RefusedWorkloadOf(const Run& run, const Result& result, const FoundPod& pod) {
  const api::Workload* owner = pod.id ? run.simulation()->WorkloadOf(*pod.id) : nullptr;
  if (owner == nullptr || (pod.result != nullptr && IsWaiting(*pod.result))) return nullptr;
  const auto found = std::ranges::find_if(result.workloads, [&](const WorkloadResult& one) {
    return one.refused && one.namespace_name == owner->metadata.namespace_name &&
           OwnerOf(one).name == owner->Name();
  });
  return found != result.workloads.end() ? &*found : nullptr;
}

// For what is in the input and yet has no pod in the run.
std::optional<FoundPod> FindAbsent(const Run& run, const Result& result, const Query& query) {
  for (const WorkloadResult& workload : result.workloads) {
    const std::string name = OwnerOf(workload).name;
    if (!query.In(workload.namespace_name) || !query.NamesWorkload(name)) continue;
    if (workload.refused) return FoundPod{.refused = &workload};
    return FoundPod{.remark = fmt::format("{} has no pod: {}", name,
                                          workload.message.empty() ? "it wants none" : workload.message)};
  }
  for (const auto& pod : run.input().admitted.objects.All<api::Pod>()) {
    if (!query.In(pod->metadata.namespace_name) || !query.NamesPod({{}, pod->metadata.name})) continue;
    return FoundPod{.remark = pod->IsFinished()
                                  ? fmt::format("pod {} has finished ({}), and needs no node",
                                                pod->metadata.Key(), pod->status.phase)
                                  : fmt::format("pod {} is on {}, which is not in the input",
                                                pod->metadata.Key(), api::Mention(pod->node_name))};
  }
  return std::nullopt;
}

}  // namespace

FoundPod FindPod(const Run& run, const Result& result, std::string_view query) {
  if (run.simulation() == nullptr)
    return {.remark = "nothing was scheduled, as the configuration was refused"};
  std::deque<std::string> workload_names;
  const std::vector<Entry> pods = ListPods(run, result, workload_names);
  const std::vector<Query> readings = Readings(query);
  for (const Query& reading : readings) {
    for (const bool by_workload : {false, true}) {
      std::vector<const Entry*> matches;
      for (const Entry& pod : pods) {
        if (reading.In(pod.namespace_name) &&
            (by_workload ? reading.NamesWorkload(pod.workload) : reading.NamesPod(pod)))
          matches.push_back(&pod);
      }
      if (matches.empty()) continue;
      const FoundPod found = Pick(run, std::move(matches), by_workload, query);
      const WorkloadResult* refused = by_workload ? RefusedWorkloadOf(run, result, found) : nullptr;
      return refused != nullptr ? FoundPod{.refused = refused} : found;
    }
    if (auto absent = FindAbsent(run, result, reading)) return std::move(*absent);
  }
  return {.remark = fmt::format("there is no pod or workload {}{}", api::Quote(query),
                                Suggest(pods, std::string(query.substr(query.rfind('/') + 1))))};
}

std::optional<cluster::PodId> FindPodId(const simulation::Simulation& simulation,
                                        std::string_view namespace_name, std::string_view name) {
  const cluster::Cluster& cluster = simulation.cluster();
  for (cluster::PodId pod = cluster.end_of_pods(); pod-- > 0;) {
    const api::ObjectMeta& metadata = cluster.pods()[pod].pod->metadata;
    if (metadata.name != name || metadata.namespace_name != namespace_name) continue;
    if (cluster.Exists(pod) || simulation.OutcomeOf(pod)) return pod;
  }
  return std::nullopt;
}

}  // namespace schedlab::answers
