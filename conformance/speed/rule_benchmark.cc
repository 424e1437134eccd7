// Times a score that is written as a rule, and the plugin that it restates, each alone in a profile. An
// iteration scores a stretch of the nodes for one pod, after one node has changed.
#include <fmt/format.h>

#include <numeric>

#include "simulation/simulation.h"
#include "speed/benchmarks.h"
#include "speed/least_allocated.h"

namespace schedlab::speed {
namespace {

constexpr size_t kScoredNodes = 420;  // Of 1,000, as kube-scheduler has it.
constexpr uint32_t kScoredPods = 8;

std::string ScoringInput(std::string_view plugin, bool are_replicas) {
  std::string yaml = fmt::format(R"(
{{apiVersion: schedlab/v1, kind: NodePool, metadata: {{name: p}}, count: 1000, allocatable: {{cpu: 32, memory: 128Gi}}}}
---
{{apiVersion: schedlab/v1, kind: StandInPlugin, metadata: {{name: Rule}}, score: "{}"}}
---
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles: [{{plugins: {{preScore: {{disabled: [{{name: "*"}}]}}, score: {{disabled: [{{name: "*"}}], enabled: [{{name: {}}}]}}}}}}]
)",
                                 kLeastAllocated, plugin);
  for (uint32_t pod = 0; pod < kScoredPods; ++pod) {
    yaml += fmt::format(
        "---\n{{apiVersion: v1, kind: Pod, metadata: {{name: p{}}}, spec: {{containers: [{{name: c, image: "
        "app, "
        "resources: {{requests: {{cpu: {}, memory: {}Gi}}}}}}]}}}}\n",
        pod, are_replicas ? 1 : pod + 1, are_replicas ? 1 : pod + 1);
  }
  return yaml;
}

void TimeScore(benchmark::State& state, std::string_view plugin, bool are_replicas) {
  const Run run(Load({"scoring.yaml", ScoringInput(plugin, are_replicas)}), {});
  RequireAccepted(state, run.GetResult());
  if (run.simulation() == nullptr) return;
  framework::Handle handle = run.simulation()->scheduler().handle();
  framework::Framework profile = run.simulation()->scheduler().profiles().front().framework;
  std::vector<cluster::NodeId> nodes(kScoredNodes);
  std::iota(nodes.begin(), nodes.end(), 0);
  std::vector<int64_t> totals;
  for (uint32_t turn = 0; state.KeepRunning(); ++turn) {
    // Nothing else changes the cluster so cheaply, or keeps its journal so short.
    handle.cluster.Apply(store::Nominate{0, turn % 2 == 0 ? nodes[turn % kScoredNodes] : cluster::kNoNode});
    handle.cluster.CutJournal(handle.cluster.moment());
    const framework::Cycle cycle = profile.Begin(handle, turn % kScoredPods);
    if (!profile.RunScore(cycle, nodes, totals).ok() || totals[0] == 0)
      state.SkipWithError("no score was given");
  }
}

void RuleScore(benchmark::State& state) {
  TimeScore(state, state.range(0) != 0 ? "Rule" : "NodeResourcesFit", state.range(1) != 0);
}

// NOLINTNEXTLINE: the library's macro makes the names.
BENCHMARK(RuleScore)
    ->ArgNames({"rule", "replicas"})
    ->ArgsProduct({{0, 1}, {0, 1}})
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace schedlab::speed
