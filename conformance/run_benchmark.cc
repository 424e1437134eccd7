// Times the stages of a run. The argument is the number of nodes.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "schedlab.h"

namespace schedlab {
namespace {

// Twice as many pods as nodes, of 100 applications that spread over zones and keep apart on hosts.
std::string Scenario(int64_t nodes) {
  std::string json = fmt::format(
      R"({{"apiVersion": "schedlab/v1", "kind": "NodePool", "metadata": {{"name": "n"}}, "count": {},
    "zones": ["a", "b", "c"], "allocatable": {{"cpu": 16, "memory": "64Gi"}}}})",
      nodes);
  for (int64_t i = 0; i < 2 * nodes; ++i) {
    json += fmt::format(
        R"({{"apiVersion": "v1", "kind": "Pod", "metadata": {{"name": "p{0}", "labels": {{"app": "a{1}"}}}}, "spec": {{
      "containers": [{{"name": "c", "image": "app", "resources": {{"requests": {{"cpu": "{2}m", "memory": "1Gi"}}}}}}],
      "topologySpreadConstraints": [{{"maxSkew": 2, "topologyKey": "topology.kubernetes.io/zone",
        "whenUnsatisfiable": "DoNotSchedule", "labelSelector": {{"matchLabels": {{"app": "a{1}"}}}}}}],
      "affinity": {{"podAntiAffinity": {{"requiredDuringSchedulingIgnoredDuringExecution": [
        {{"topologyKey": "kubernetes.io/hostname", "labelSelector": {{"matchLabels": {{"app": "a{1}"}}}}}}]}}}}}}}})",
        i, i % 100, 100 + (i % 700));
  }
  return json;
}

Workspace Load(const std::string& text) {
  Workspace workspace;
  workspace.SetFiles({{"scenario.json", text}});
  return workspace;
}

Run Finished(int64_t nodes) {
  Run run(Load(Scenario(nodes)), {});
  run.Finish();
  return run;
}

void Read(benchmark::State& state) {
  const std::string text = Scenario(state.range());
  while (state.KeepRunning()) benchmark::DoNotOptimize(Load(text));
  state.SetBytesProcessed(state.iterations() * std::ssize(text));
}

void AdmitAndIndex(benchmark::State& state) {
  const Workspace workspace = Load(Scenario(state.range()));
  while (state.KeepRunning()) benchmark::DoNotOptimize(Run(workspace, {}));
}

void Schedule(benchmark::State& state) {
  const Run start(Load(Scenario(state.range())), {});
  while (state.KeepRunning()) Run(start).Finish();
  state.SetItemsProcessed(state.iterations() * 2 * state.range());
}

void Fork(benchmark::State& state) {
  const Run run = Finished(state.range());
  while (state.KeepRunning()) benchmark::DoNotOptimize(Run(run));
}

void ExplainLastPod(benchmark::State& state) {
  const Run run = Finished(state.range());
  const std::string last = fmt::format("p{}", (2 * state.range()) - 1);
  while (state.KeepRunning()) benchmark::DoNotOptimize(run.Explain("default", last));
}

void WriteResult(benchmark::State& state) {
  const Run run = Finished(state.range());
  while (state.KeepRunning()) benchmark::DoNotOptimize(ToJson(run.GetResult()));
}

// NOLINTBEGIN: the library's macro makes the names.
BENCHMARK(Read)->Arg(5000)->Unit(benchmark::kMillisecond);
BENCHMARK(AdmitAndIndex)->Arg(5000)->Unit(benchmark::kMillisecond);
BENCHMARK(Schedule)->Arg(500)->Arg(5000)->Unit(benchmark::kMillisecond);
BENCHMARK(Fork)->Arg(5000)->Unit(benchmark::kMillisecond);
BENCHMARK(ExplainLastPod)->Arg(5000)->Unit(benchmark::kMillisecond);
BENCHMARK(WriteResult)->Arg(5000)->Unit(benchmark::kMillisecond);
// NOLINTEND

}  // namespace
}  // namespace schedlab
