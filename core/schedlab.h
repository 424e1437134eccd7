#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/for_each.h"
#include "result/json.h"
#include "result/result.h"
#include "simulation/options.h"

// The library's entry points:
//
//   Workspace workspace;
//   workspace.SetFiles({{"cluster.yaml", text}});
//   Run run(workspace, {});
//   run.Finish();
//   std::string json = ToJson(run.GetResult());
//
// Nothing here reads files, clocks or sockets. A Workspace, its Runs and their copies share
// caches, so use them from one thread at a time.
namespace schedlab {

namespace api {
struct Manifest;
}

namespace simulation {
class Simulation;
struct Input;
}  // namespace simulation

struct File {
  std::string name;
  std::string text;
};

class Run;

// The input files, kept in parsed form from one run to the next.
class Workspace {
 public:
  // Replaces the list of files. One with the same name and text as before is not read again.
  void SetFiles(std::vector<File> files);
  // The same, with the reading shared out through `for_each`.
  void SetFiles(std::vector<File> files, const ForEach& for_each, const OnYamlRead& on_read = {});
  // Adds a file after the others, or replaces the one of that name.
  void Put(File file, const OnYamlRead& on_read = {});

  // As Run's constructor, but far quicker if the last run that began here had the same dump.
  Run Start(RunOptions options);

  // For schedlab's own layers: these may change in any release.
  const std::vector<std::shared_ptr<const api::Manifest>>& manifests() const { return manifests_; }
  void Add(std::shared_ptr<const api::Manifest> manifest) { manifests_.push_back(std::move(manifest)); }

 private:
  friend class Run;
  std::vector<std::shared_ptr<const api::Manifest>> manifests_;
  std::shared_ptr<simulation::Groundwork> groundwork_;
};

struct Progress {
  size_t attempted = 0;  // Pods that the scheduler has tried at least once.
  size_t queued = 0;     // Pods that it was given.
  bool done = false;
};

// One run of the workspace's files as they were when it began. Bad input is reported in the result.
// To cancel a run, stop advancing it. A copy is a fork: it is cheap, and goes on independently.
class Run {
 public:
  Run(const Workspace& workspace, const RunOptions& options);
  Run(const Run& other);
  Run(Run&& other) noexcept;
  Run& operator=(Run other) noexcept;
  ~Run();

  // Goes on for at most this many scheduling attempts.
  Progress Advance(size_t attempts);
  // Goes on until the cluster has settled after the last step.
  void Finish();
  // Appends steps, given as a YAML or JSON list, to be run after the Scenario's.
  void Then(std::string steps);

  // The pods decided so far. With `explain`, each has every node's verdict at its last attempt.
  Result GetResult(bool explain = false) const;
  // One pod of the result, explained. Nothing if the result has no such pod.
  std::optional<PodResult> Explain(std::string_view namespace_name, std::string_view name) const;
  std::vector<Event> Events() const;
  // Every node at an event's attempt. Nothing if there was no such attempt.
  std::optional<std::vector<NodeExplanation>> ExplainAttempt(size_t attempt) const;
  // Step 0 is the input. Nothing if the cluster has not settled after that step yet.
  std::optional<ClusterState> StateAfter(size_t step) const;
  // In Prometheus' text format. Empty unless RunOptions::metrics_clock was given.
  std::string Metrics() const;
  // The v1 KubeSchedulerConfiguration in force, as JSON: each extension point's plugins in running order, and
  // every argument. Empty if the configuration was refused.
  std::string EffectiveConfiguration() const;

  // With these two, another run starts as this one did, but neither binds nor measures.
  Workspace workspace() const;
  const RunOptions& options() const;

  // For schedlab's own layers: what these return may change in any release. The simulation is null if the
  // configuration was refused.
  const simulation::Input& input() const;
  const simulation::Simulation* simulation() const;
  simulation::Simulation* mutable_simulation();
  // Also for those, of a run that has a simulation: what has come up since it began.
  Diagnostics LaterDiagnostics() const;
  // Also for those: GetResult(), but for a part that takes long to make.
  enum class Part : uint8_t { kNone, kPods, kLints };
  Result GetResultWithout(Part part, bool explain = false) const;
  // Also for those: ToJson(GetResult()) in pieces, made on the threads that were lent, and without holding
  // all its pods at once. `amend` may add to all but the pods.
  std::vector<std::string> ResultAsJson(const std::function<void(Result&)>& amend) const;
  // Also for those: see Simulation::HoldNodes.
  void HoldNodes(bool or_adds);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace schedlab
