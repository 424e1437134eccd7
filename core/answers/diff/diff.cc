#include "answers/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "answers/census.h"
#include "answers/devices.h"
#include "answers/diff/guide.h"
#include "answers/diff/pods.h"
#include "answers/explain/narrate.h"
#include "result/summarize.h"
#include "scheduler/node_search.h"

namespace schedlab {
namespace {

using cluster::NodeId;

// Each reason costs every filter and score on every node.
constexpr size_t kMaxReasons = 40;

bool FinishSide(Run& run, size_t done_before, const OnProgress& on_progress) {
  return answers::Finish(run, [&](const Progress& progress) {
    const size_t total = done_before > 0 ? done_before + progress.queued : 2 * progress.queued;
    return !on_progress || on_progress(done_before + progress.attempted, total);
  });
}

// For each driver with a device in use. A device that several of the nodes reach counts once.
void MeasureDevices(const cluster::Cluster& cluster, const std::vector<NodeId>& nodes, Footprint& footprint) {
  std::map<std::string_view, ResourceUse> by_driver;
  std::vector<bool> counted(cluster.devices().id_limit());
  for (const NodeId node : nodes) {
    std::map<std::string_view, std::pair<int64_t, int64_t>> here;  // In use, and in all.
    for (const auto& pool : cluster.device_reach().PoolsOf(node)) {
      ResourceUse& use = by_driver[pool->driver];
      auto& [used_here, all_here] = here[pool->driver];
      for (const auto& slice : pool->slices) {
        for (const cluster::DeviceInfo& device : slice->devices) {
          const int in_use = cluster.devices().UseOf(device.id).in_use() ? 1 : 0;
          used_here += in_use;
          ++all_here;
          if (counted[device.id]) continue;
          counted[device.id] = true;
          use.requested += in_use;
          ++use.allocatable;
        }
      }
    }
    for (const auto& [driver, counts] : here) {
      int64_t& busiest = by_driver[driver].busiest_percent;
      if (const auto [used, all] = counts; all > 0)
        busiest = std::max(busiest, ((100 * used) + (all / 2)) / all);
    }
  }
  for (auto& [driver, use] : by_driver) {
    use.resource = fmt::format("devices/{}", driver);
    if (use.requested > 0) footprint.resources.push_back(std::move(use));
  }
}

Footprint Measure(const cluster::Cluster& cluster, std::string zone, const std::vector<NodeId>& nodes) {
  Footprint footprint{std::move(zone), nodes.size()};
  for (const NodeId node : nodes) {
    bool in_use = false;
    for (const cluster::PodId pod : cluster.PodsOn(node)) {
      if (!cluster.IsActive(pod)) continue;
      ++footprint.pods;
      in_use = in_use || !cluster.pods()[pod].pod->BelongsToNode();
    }
    if (in_use) ++footprint.nodes_in_use;
  }
  const cluster::ResourceNames& names = cluster.pods().resources();
  for (cluster::ResourceId resource = 0; resource < names.size(); ++resource) {
    ResourceUse use{names[resource]};
    for (const NodeId node : nodes) {
      const int64_t requested = cluster.Requested(resource)[node];
      const int64_t allocatable = cluster.Allocatable(resource)[node];
      // The sums stop at the largest number.
      use.requested += std::clamp<int64_t>(requested, 0, INT64_MAX - use.requested);
      use.allocatable += std::clamp<int64_t>(allocatable, 0, INT64_MAX - use.allocatable);
      if (allocatable <= 0) continue;
      const double percent = 100 * static_cast<double>(requested) / static_cast<double>(allocatable);
      use.busiest_percent =
          std::max<int64_t>(use.busiest_percent, std::llround(std::clamp(percent, 0.0, 1e18)));
    }
    if (resource <= cluster::kMemory || (resource != cluster::kPods && use.requested > 0))
      footprint.resources.push_back(std::move(use));
  }
  if (!cluster.devices().empty()) MeasureDevices(cluster, nodes, footprint);
  return footprint;
}

DiffSide Describe(const Run& run, const Result& result, const answers::Roster& roster) {
  DiffSide side{.kubernetes = result.kubernetes,
                .seed = result.seed,
                .feature_gates = result.feature_gates,
                .pools = result.pools};
  for (const auto& [owner, pods] : roster)
    side.unplaced += std::ranges::count_if(pods, [](const Standing& pod) { return pod.node.empty(); });
  side.preempted = answers::VictimsSince(*run.simulation(), 0).size();
  const cluster::Cluster& cluster = run.simulation()->cluster();
  side.cluster = Measure(cluster, "", cluster.nodes().in_arrival_order());
  std::map<std::string, std::vector<NodeId>> zones;
  for (const NodeId node : cluster.nodes().in_arrival_order()) {
    if (const std::string_view zone = api::ZoneOf(cluster.nodes()[node]).second; !zone.empty())
      zones[std::string(zone)].push_back(node);
  }
  for (const auto& [zone, nodes] : zones) side.zones.push_back(Measure(cluster, zone, nodes));
  return side;
}

std::string WhyOutscored(const NodeExplanation& old, const NodeExplanation& chosen) {
  if (!old.total || !chosen.total || *chosen.total <= *old.total) return "it follows from the other changes";
  size_t chief = 0;
  const auto lead = [&](size_t i) { return chosen.scores[i].weighted - old.scores[i].weighted; };
  for (size_t i = 1; i < chosen.scores.size(); ++i) {
    if (lead(i) > lead(chief)) chief = i;
  }
  return fmt::format("scores {} to {} ({} +{})", *chosen.total, *old.total, chosen.scores[chief].plugin,
                     lead(chief));
}

std::string WhyMoved(const Run& after, const PodChange& change, const PodResult* pod) {
  const std::string& was = change.before->node;
  if (after.simulation()->cluster().nodes().Find(was) == cluster::kNoNode) return was + " is gone";
  if (pod == nullptr || !pod->nodes) return "the input puts it there";
  const auto old = std::ranges::find(*pod->nodes, was, &NodeExplanation::name);
  const auto chosen = std::ranges::find(*pod->nodes, change.after->node, &NodeExplanation::name);
  if (old == pod->nodes->end() || chosen == pod->nodes->end()) return was + " came later";
  if (!old->reasons.empty()) {
    const FilterReason& reason = old->reasons[0];
    return fmt::format("{}: {}", was,
                       reason.ground == framework::Ground::kDevices ? reason.detail : reason.message);
  }
  if (old->verdict == Verdict::kNotExamined) return was + " was not examined";
  return WhyOutscored(*old, *chosen);
}

// All in one replay of the run.
void TellWhyMoved(const Run& after, const std::vector<PodChange*>& moved) {
  const simulation::Simulation& simulation = *after.simulation();
  std::vector<cluster::PodId> pods;
  for (const PodChange* change : moved) {
    if (const auto pod = answers::FindPodId(simulation, change->namespace_name, change->after->name))
      pods.push_back(*pod);
  }
  const std::vector<PodResult> explained = result::SummarizePods(simulation, pods, /*explain=*/true);
  for (PodChange* change : moved) {
    const auto pod = std::ranges::find_if(explained, [&](const PodResult& one) {
      return one.name == change->after->name && one.namespace_name == change->namespace_name;
    });
    change->reason = WhyMoved(after, *change, pod != explained.end() ? &*pod : nullptr);
  }
}

void AddReasons(const Run& after, std::vector<PodChange>& changes) {
  std::vector<PodChange*> moved;
  size_t unplaced = 0;
  answers::DeviceCauses causes;
  const simulation::Simulation& simulation = *after.simulation();
  for (PodChange& change : changes) {
    if (change.kind == PodChangeKind::kNoLongerFits && !simulation.cluster().devices().empty() &&
        unplaced++ < kMaxReasons) {
      if (const auto pod = answers::FindPodId(simulation, change.namespace_name, change.after->name))
        change.reason = causes.Of(simulation, *pod);
    }
    if (change.kind == PodChangeKind::kMoved && moved.size() < kMaxReasons) moved.push_back(&change);
  }
  TellWhyMoved(after, moved);
}

// Which nodes make up a sample depends on their order, and the second run cannot take that from the first.
bool SamplesOtherNodes(const Run& before, const Run& after) {
  const cluster::NodeTable& was = before.simulation()->cluster().nodes();
  const cluster::NodeTable& is = after.simulation()->cluster().nodes();
  const auto samples = [&](const scheduler::Profile& profile) {
    return scheduler::NumFeasibleNodesToFind(profile.percentage_of_nodes_to_score, is.count()) < is.count();
  };
  if (std::ranges::none_of(after.simulation()->scheduler().profiles(), samples)) return false;
  if (was.count() != is.count()) return true;
  for (size_t position = 0; position < is.count(); ++position) {
    if (was.NameOf(was.order().At(position)) != is.NameOf(is.order().At(position))) return true;
  }
  return false;
}

// The pods that the input put on their nodes, and that the scheduler therefore never saw.
size_t NeverScheduled(const simulation::Simulation& simulation) {
  size_t count = 0;
  for (cluster::PodId pod = 0; pod < simulation.initial_cluster().end_of_pods(); ++pod) {
    if (simulation.initial_cluster().IsPlaced(pod) && simulation.cluster().IsActive(pod)) ++count;
  }
  return count;
}

void AddCaveats(const Run& before, const Run& after, Diff& diff) {
  const bool moved = std::ranges::count(diff.changes, PodChangeKind::kMoved, &PodChange::kind) > 0;
  if (moved && SamplesOtherNodes(before, after)) {
    diff.diagnostics.push_back(
        {Severity::kNote, "sampled",
         "the scheduler scores only a sample of these nodes, and the two sides list other "
         "nodes or list them in another order, so some pods may have moved for that alone"});
  }
  const bool other_scheduler = before.input().release->behaviours != after.input().release->behaviours ||
                               before.EffectiveConfiguration() != after.EffectiveConfiguration();
  if (const size_t bound = NeverScheduled(*after.simulation()); other_scheduler && bound > 0) {
    diff.diagnostics.push_back(
        {Severity::kNote, "already-bound",
         fmt::format("no scheduler moves the pods that the input has on their nodes ({}); to see where they "
                     "would go, restart their workloads in a step, or give manifests and nodes alone",
                     bound)});
  }
}

Diagnostics Union(Diagnostics first, const Diagnostics& second) {
  const auto key = [](const Diagnostic& d) {
    return std::tuple(d.position.file, d.position.line, d.position.column, d.code, d.message);
  };
  std::set<decltype(key(Diagnostic()))> seen;
  for (const Diagnostic& diagnostic : first) seen.insert(key(diagnostic));
  for (const Diagnostic& diagnostic : second) {
    if (!seen.contains(key(diagnostic))) first.push_back(diagnostic);
  }
  return first;
}

}  // namespace

std::string_view ToString(PodChangeKind kind) {
  static constexpr std::array kNames = {"NoLongerFits", "NewlyFits", "StatusChanged", "Moved",
                                        "OtherDevices", "Added",     "Removed"};
  return kNames.at(static_cast<size_t>(kind));
}

std::optional<Diff> Compare(const Workspace& before, const RunOptions& before_options, const Workspace& after,
                            const RunOptions& after_options, const OnProgress& on_progress) {
  answers::Echo echo;
  const auto guided = [&](RunOptions options) {
    options.guide = &echo;
    options.extender_binds = false;
    return options;
  };
  Run first(before, guided(before_options));
  RunOptions same_luck = guided(after_options);
  same_luck.seed = first.input().seed;  // The controllers draw from it too.
  Run second(after, same_luck);
  if (first.simulation() == nullptr || second.simulation() == nullptr)
    return Diff{Union(first.GetResultWithout(Run::Part::kPods).diagnostics,
                      second.GetResultWithout(Run::Part::kPods).diagnostics)};

  if (!FinishSide(first, 0, on_progress)) return std::nullopt;
  const std::map<answers::Owner, answers::Owner> former_names = answers::FindFormerNames(first, second);
  echo.Replay(first.simulation()->initial_cluster(), former_names);
  const config::Release& old_release = *first.input().release;
  const config::Release& new_release = *second.input().release;
  std::optional<answers::Echo> unplayed;
  if (old_release.behaviours != new_release.behaviours) unplayed = echo;
  if (!FinishSide(second, first.simulation()->scheduler().attempted_count(), on_progress))
    return std::nullopt;

  const Result was = first.GetResultWithout(Run::Part::kPods);
  const Result is = second.GetResultWithout(Run::Part::kPods);
  answers::Roster roster_before = answers::TakeRoster(first, was, {});
  answers::Roster roster_after = answers::TakeRoster(second, is, former_names);
  Diff diff{Union(was.diagnostics, is.diagnostics), Describe(first, was, roster_before),
            Describe(second, is, roster_after)};
  diff.renamed = former_names.size();
  answers::CompareRosters(unplayed ? roster_before : std::exchange(roster_before, {}),
                          std::move(roster_after), diff);
  if (unplayed && !diff.changes.empty() &&
      !answers::NameBehaviours(old_release, new_release,
                               {after, same_luck, *unplayed, former_names, roster_before}, on_progress,
                               diff.changes)) {
    return std::nullopt;
  }
  answers::NameGates(first.input(), second.input(), diff.changes);
  AddReasons(second, diff.changes);
  AddCaveats(first, second, diff);
  return diff;
}

}  // namespace schedlab
