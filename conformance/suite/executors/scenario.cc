// Runs whole input, as the command would.
#include <algorithm>
#include <map>
#include <set>

#include "answers/scale_down.h"
#include "schedlab.h"
#include "simulation/replay.h"
#include "suite/cache_check.h"
#include "suite/case.h"
#include "suite/world.h"

namespace schedlab::conformance {
namespace {

using cluster::Cluster;
using cluster::PodId;

Run Finished(Case& test) {
  Workspace workspace;
  workspace.SetFiles(
      {{"input", Json::Map({{"kind", "List"}, {"items", Json::Of(test.Require("input"))}}).ToString()}});
  RunOptions options;
  options.kubernetes = test.Get<std::string>("kubernetes");
  if (const document::Value name = test["switched"]; name.exists())
    options.switched = {FindBehaviour(test, name)};
  for (const document::Value gate : test["featureGates"])
    options.feature_gates[std::string(gate.key())] = gate.text() == "true";
  Run run(workspace, options);
  run.Then(Json::Of(test["steps"]).ToString());
  if (const std::string stale = FinishCheckingCaches(run); !stale.empty())
    test.Fail({}, "a cache is stale: " + stale);
  return run;
}

// A list of maps as a map, by their names.
Json ByName(const Json& list) {
  Json map = Json::Map();
  for (const Json& one : list.children()) map[one.Find("name")->text()] = one;
  return map;
}

Json RunScenario(Case& test) {
  const Run run = Finished(test);
  Json result = Json::Parse(ToJson(run.GetResult(/*explain=*/true)));
  Json events = Json::Map();
  for (const Event& event : run.Events())
    events[event.reason] = Json::Map({{"time", event.time}, {"message", event.message}});
  result["lastEvents"] = std::move(events);
  result["unschedulable"] = std::ranges::count_if(result["pods"].children(), [](const Json& pod) {
    return pod.Find("status")->text() == "Unschedulable";
  });
  Json pods = ByName(result["pods"]);
  for (const std::string& name : std::vector(pods.keys())) {
    if (const Json* nodes = pods[name].Find("nodes")) pods[name]["nodes"] = ByName(*nodes);
  }
  result["pods"] = std::move(pods);
  if (const Json* workloads = result.Find("workloads")) result["workloads"] = ByName(*workloads);
  for (const char* key : {"added", "removed"}) {
    Json counts = Json::Map();
    for (const Json& pool : result["pools"].children()) {
      if (pool.Find(key)->text() != "0") counts[pool.Find("name")->text()] = *pool.Find(key);
    }
    result[key] = std::move(counts);
  }
  return result;
}

Json RunScaleDown(Case& test) {
  const ScaleDown answer = *PlanScaleDown(Finished(test), {});
  for (const Diagnostic& problem : answer.diagnostics) {
    if (problem.severity == Severity::kError) test.Fail({}, problem.message);
  }
  Json result = Json::Parse(ToJson(answer));
  result["nodes"] = ByName(result["nodes"]);
  for (const ScaleDownNode& node : answer.nodes) {
    const std::optional<NodeHold>& hold = node.hold;
    result["verdicts"][node.name] = !hold              ? "Unneeded"
                                    : hold->pod_reason ? ToString(*hold->pod_reason)
                                                       : ToString(hold->reason);
  }
  return result;
}

// What a run of the real controllers can be compared by, since names and ties fall differently there.
class Observer {
 public:
  Observer(const simulation::Simulation& simulation, bool with_nodes)
      : past_(simulation), cluster_(simulation.initial_cluster()), with_nodes_(with_nodes) {}

  Json Until(const simulation::Checkpoint& checkpoint) {
    Json waves = Json::List();
    bool in_wave = false;
    while (cluster_.moment() < checkpoint.moment) {
      const store::Change& change = past_.ChangeAt(cluster_.moment());
      const bool starts = std::holds_alternative<store::Start>(change);
      if (starts && !in_wave) waves.Append(Census(/*settled=*/false));
      if (store::Match<store::Create, api::Pod>(change) != nullptr || store::PodWhoseHealthChanges(change))
        in_wave = starts;
      cluster_.Apply(change);
    }
    Json seen = Json::Map({{"pods", Census(/*settled=*/true)}});
    if (!checkpoint.step || checkpoint.step->action != simulation::Step::Action::kDrain) {
      seen["waves"] = std::move(waves);
    } else {
      seen["blocked"] = !checkpoint.failure.empty();
    }
    return seen;
  }

  // Of the pods of each app.
  Json Added() const {
    std::map<std::string, std::set<std::string>> added;
    for (PodId id = 0; id < cluster_.end_of_pods(); ++id) {
      const api::Pod& pod = *cluster_.pods()[id].pod;
      std::set<std::string>& parts = added[pod.metadata.labels.Get("app")];
      for (const auto& [key, value] : pod.metadata.labels) parts.insert(key);
      for (const api::Toleration& one : pod.spec->tolerations) {
        const auto& seconds = one.toleration_seconds;
        parts.insert(one.key + ":" + one.effect + (seconds ? ":" + std::to_string(*seconds) : ""));
      }
      for (const api::Volume& volume : pod.spec->volumes) parts.insert("claim " + volume.source.id);
    }
    Json out = Json::Map();
    for (const auto& [app, parts] : added) out[app] = std::vector(parts.begin(), parts.end());
    return out;
  }

 private:
  Json Census(bool settled) const {
    std::map<std::string, int> counts;
    for (PodId id = 0; id < cluster_.end_of_pods(); ++id) {
      if (!cluster_.Exists(id)) continue;
      const api::Pod& pod = *cluster_.pods()[id].pod;
      const api::OwnerReference* owner = pod.metadata.Controller();
      std::string label = pod.spec->containers[0].image;
      if (owner != nullptr && owner->kind == "StatefulSet") label += " as " + pod.metadata.name;
      if (settled && with_nodes_ && cluster_.IsPlaced(id))
        label += " on " + cluster_.nodes().NameOf(cluster_.StateOf(id).node);
      if (!cluster_.IsActive(id)) label += " terminating";
      if (settled && !cluster_.IsPlaced(id)) label += " pending";
      ++counts[label];
    }
    Json census = Json::Map();
    for (const auto& [label, count] : counts) census[label] = count;
    return census;
  }

  simulation::Replay past_;
  Cluster cluster_;
  bool with_nodes_;
};

Json RunControllers(Case& test) {
  const bool with_nodes = test.Get<bool>("withNodes");
  const Run run = Finished(test);
  for (const Diagnostic& problem : run.GetResult().diagnostics) {
    if (problem.severity == Severity::kError) test.Fail({}, problem.message);
  }
  Observer observer(*run.simulation(), with_nodes);
  Json states = Json::List();
  for (const simulation::Checkpoint& checkpoint : run.simulation()->checkpoints())
    states.Append(observer.Until(checkpoint));
  return Json::Map({{"states", states}, {"podsHave", observer.Added()}});
}

const Executor kScenario("scenario", RunScenario);
const Executor kScaleDown("scale-down", RunScaleDown);
const Executor kControllers("controllers", RunControllers);

}  // namespace
}  // namespace schedlab::conformance
