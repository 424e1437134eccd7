// Times a run stage by stage, and what is asked of a finished one.
#include <chrono>
#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "simulation/simulation.h"
#include "speed/benchmarks.h"

namespace schedlab::speed {
namespace {

// Each search starts where the last one stopped. One that leaves the start where it was has been all round
// the cluster, unless it placed a pod on its nominated node.
size_t NodesExamined(const simulation::Simulation& simulation) {
  const auto& attempts = simulation.scheduler().attempts();
  const size_t nodes = simulation.cluster().nodes().count();
  std::set<cluster::PodId> failed;
  size_t examined = 0;
  for (size_t i = 1; i < attempts.size(); ++i) {
    const scheduler::Attempt& attempt = attempts[i - 1];
    if (const size_t moved = (attempts[i].start + nodes - attempt.start) % nodes; moved != 0) {
      examined += moved;
    } else {
      examined += attempt.failure.empty() && failed.contains(attempt.pod) ? 1 : nodes;
    }
    if (!attempt.failure.empty()) failed.insert(attempt.pod);
  }
  return examined;
}

// Every pass starts from the text, as the command does, so no stage finds its caches warm.
void Stages(benchmark::State& state, const File& file) {
  using Clock = std::chrono::steady_clock;
  while (state.KeepRunning()) {
    File copy = file;
    Clock::time_point last = Clock::now();
    const auto lap = [&](const char* name) {
      const Clock::time_point now = Clock::now();
      state.counters[name].flags = benchmark::Counter::kAvgIterations;
      state.counters[name].value += std::chrono::duration<double>(now - std::exchange(last, now)).count();
    };
    const Workspace workspace = Load(std::move(copy));
    lap("1_read");
    Run run(workspace, {});
    lap("2_start");
    run.Finish();
    lap("3_schedule");
    const Result result = run.GetResult();
    lap("4_result");
    benchmark::DoNotOptimize(ToJson(result));
    lap("5_json");
    RequireAccepted(state, result);
    if (run.simulation() != nullptr)
      state.counters["nodes_examined"] = static_cast<double>(NodesExamined(*run.simulation()));
  }
}

Run Finished(const File& file) {
  Run run(Load(file), {});
  run.Finish();
  return run;
}

void WriteJson(benchmark::State& state, const File& file) {
  const Result result = Finished(file).GetResult();
  while (state.KeepRunning()) benchmark::DoNotOptimize(ToJson(result));
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(ToJson(result).size()));
}

void Fork(benchmark::State& state, const File& file) {
  const Run run = Finished(file);
  while (state.KeepRunning()) benchmark::DoNotOptimize(Run(run));
}

void ExplainLastPod(benchmark::State& state, const File& file) {
  const Run run = Finished(file);
  const std::vector<PodResult> pods = run.GetResult().pods;
  if (pods.empty()) state.SkipWithError("the run decided on no pod");
  while (state.KeepRunning())
    benchmark::DoNotOptimize(run.Explain(pods.back().namespace_name, pods.back().name));
}

}  // namespace

void RegisterRuns(const File& file) {
  Register("Stages", file, [&file](auto& state) { Stages(state, file); });
  Register("WriteJson", file, [&file](auto& state) { WriteJson(state, file); });
  Register("Fork", file, [&file](auto& state) { Fork(state, file); });
  Register("ExplainLastPod", file, [&file](auto& state) { ExplainLastPod(state, file); });
}

}  // namespace schedlab::speed
