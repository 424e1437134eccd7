// Times each in-tree plugin in a profile of its own, on the cluster of plugin_cluster.py. An iteration is one
// pod against every node. The pods take turns, and none is placed.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "simulation/simulation.h"
#include "speed/benchmarks.h"

namespace schedlab::speed {
namespace {

using cluster::NodeId;
using cluster::NodeSet;
using cluster::PodId;
using framework::Cycle;

struct Rig {
  explicit Rig(const Run& run)
      : handle(run.simulation()->scheduler().handle()),
        framework(run.simulation()->scheduler().profiles().front().framework) {}

  // Leaves the feasible nodes in `feasible`.
  bool Filter(Cycle& cycle) {
    diagnosis.Clear();
    feasible.clear();
    if (!framework.RunPreFilter(cycle).status.ok()) return false;
    NodeSet nodes = cycle.nodes().all();
    framework.RunFilter(cycle, 0, nodes.words(), diagnosis);
    nodes.ForEach([&](NodeId node) { feasible.push_back(node); });
    return true;
  }

  framework::Handle handle;
  framework::Framework framework;
  framework::Diagnosis diagnosis;
  std::vector<NodeId> feasible;
  std::vector<int64_t> totals;
};

// Each of these returns whether the plugin did its work. Here, that is to tell some nodes from others.
bool FilterAndScore(Rig& rig, Cycle& cycle) {
  if (!rig.Filter(cycle) || rig.feasible.empty()) return false;
  if (!rig.framework.RunScore(cycle, rig.feasible, rig.totals).ok()) return false;
  return rig.feasible.size() < cycle.nodes().count() ||
         std::ranges::adjacent_find(rig.totals, std::not_equal_to()) != rig.totals.end();
}

bool Preempt(Rig& rig, Cycle& cycle) {
  framework::PostFilterResult result;
  return rig.Filter(cycle) && rig.framework.RunPostFilter(cycle, rig.diagnosis, result).ok() &&
         !result.victims.empty();
}

struct Subject {
  const char* plugin;
  bool (*work)(Rig&, Cycle&) = FilterAndScore;
  std::string_view prefix = "new-";  // Of the names of the pods to try.
  const char* with = "";             // What else the profile needs.
};

// SchedulingGates, PrioritySort, DefaultBinder and DynamicResources look at no node.
constexpr std::array<Subject, 15> kSubjects = {{
    {"NodeUnschedulable"},
    {"NodeName", FilterAndScore, "old-"},
    {"TaintToleration"},
    {"NodeAffinity"},
    {"NodePorts"},
    {"NodeResourcesFit"},
    {"VolumeRestrictions"},
    {"NodeVolumeLimits"},
    {"VolumeBinding"},
    {"VolumeZone"},
    {"PodTopologySpread"},
    {"InterPodAffinity"},
    {"DefaultPreemption", Preempt, "preemptor-", ", {name: NodeResourcesFit}"},
    {"NodeResourcesBalancedAllocation"},
    {"ImageLocality"},
}};

void TimePlugin(benchmark::State& state, const File& file, const Subject& subject) {
  Workspace workspace = Load(file);
  workspace.Put({"configuration.yaml", fmt::format(R"(
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- plugins:
    multiPoint:
      disabled: [{{name: "*"}}]
      enabled: [{{name: PrioritySort}}, {{name: DefaultBinder}}, {{name: {}}}{}]
)",
                                                   subject.plugin, subject.with)});
  const Run run(workspace, {});
  RequireAccepted(state, run.GetResult());
  if (run.simulation() == nullptr) return;

  Rig rig(run);
  std::vector<PodId> pods;
  for (PodId pod = 0; pod < rig.handle.cluster.end_of_pods(); ++pod) {
    if (rig.handle.cluster.pods()[pod].pod->metadata.name.starts_with(subject.prefix)) pods.push_back(pod);
  }
  if (pods.empty()) state.SkipWithError("the input has no pod for this plugin");
  for (size_t turn = 0; state.KeepRunning(); ++turn) {
    Cycle cycle = rig.framework.Begin(rig.handle, pods[turn % pods.size()]);
    if (!subject.work(rig, cycle)) state.SkipWithError("the plugin had nothing to do, or failed");
  }
  state.counters["nodes"] = {static_cast<double>(rig.handle.cluster.nodes().count()),
                             benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace

void RegisterPlugins(const File& file) {
  for (const Subject& subject : kSubjects) {
    const auto body = [&file, &subject](benchmark::State& state) { TimePlugin(state, file, subject); };
    // NOLINTNEXTLINE(readability-redundant-string-cstr): Google Benchmark 1.7 takes no string.
    benchmark::RegisterBenchmark(fmt::format("Plugin/{}", subject.plugin).c_str(), body)
        ->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace schedlab::speed
