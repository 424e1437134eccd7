// The scheduling cycle: the search for a node, and the whole of a pod's attempt.
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/flat_map.h"
#include "config/release.h"
#include "scheduler/node_search.h"
#include "scheduler/scheduler.h"
#include "suite/executors/rig.h"

namespace schedlab::conformance {
namespace {

using cluster::kNoNode;
using cluster::NodeId;
using cluster::PodId;
using document::Value;
using scheduler::Scheduler;

void AddRejections(const framework::Diagnosis& diagnosis, const cluster::NodeTable& nodes, Json& out) {
  out["rejected"] = Json::Map();
  out["rejectedBy"] = Json::Map();
  diagnosis.Rejected(nodes.all()).ForEach([&](NodeId node) {
    const framework::Status status = diagnosis.StatusOf(node);
    out["rejected"][nodes.NameOf(node)] = ToJson(status);
    out["rejectedBy"][nodes.NameOf(node)] = status.plugin;
  });
  if (!diagnosis.absent_status().ok()) out["otherNodes"] = ToJson(diagnosis.absent_status());
}

Json RunSchedulePod(Case& test) {
  const auto searches = test.Get<int32_t>("searches", 1);
  if (searches < 1) test.Fail(test["searches"], "must be at least 1");
  Rig rig(test);
  const cluster::NodeTable& nodes = rig.cluster().nodes();
  if (nodes.count() == 0) test.Fail({}, "this run needs a node");
  scheduler::NodeSearch search;
  std::vector<framework::PluginScores> breakdown;
  framework::Status status;
  Json out = Json::Map();
  for (int32_t i = 0; i < searches; ++i) {
    framework::Cycle cycle = rig.Begin();
    scheduler::ExtenderCalls extenders;
    breakdown.clear();
    status = search.Run(cycle, rig.profile().percentage_of_nodes_to_score, search.next_start(), extenders,
                        &breakdown);
    out["searches"].Append(
        Json::Map({{"feasibleNodes", search.feasible().size()}, {"nextStart", search.next_start()}}));
  }
  out["status"] = ToJson(status);
  rig.AddCalls(rig.handle(), out);
  if (!status.ok()) return out;
  out["best"] = rig.NodeNames(search.best());
  out["feasible"] = rig.NodeNames(search.feasible());
  out["feasibleNodes"] = search.feasible().size();
  out["evaluatedNodes"] = search.feasible().size() + search.diagnosis().Rejected(nodes.all()).Count();
  if (search.feasible().empty()) out["message"] = search.FitError(nodes.count());
  AddRejections(search.diagnosis(), nodes, out);
  rig.AddScores(search.feasible(), breakdown, search.totals(), out);
  return out;
}

// Does one entry of `then`.
void Act(Case& test, Value action, const Rig& rig, Scheduler& scheduler) {
  Value allow;
  Value reject;
  Value remove;
  std::string plugin;
  std::string message;
  std::optional<api::Duration> wait;
  test.Read(action, [&](document::Field field) {
    field.Read({{"allow", allow},
                {"plugin", plugin},
                {"reject", reject},
                {"message", message},
                {"delete", remove},
                {"wait", wait}});
  });
  framework::Handle& handle = scheduler.handle();
  if (allow.exists()) {
    handle.waiting_pods.Allow(rig.FindPod(allow), plugin);
  } else if (reject.exists()) {
    handle.waiting_pods.Reject(rig.FindPod(reject), message);
  } else if (remove.exists()) {
    const PodId pod = rig.FindPod(remove);
    if (!handle.cluster.IsPlaced(pod) || api::Contains(handle.waiting_pods.List(), pod))
      test.Fail(remove, "this pod is not bound");
    handle.cluster.Apply(store::Remove{pod});
    scheduler.OnClusterChanged();
    scheduler.ScheduleOne();
  } else if (wait) {
    handle.now = handle.now + *wait;
  } else {
    test.Fail(action, "needs one of allow, reject, delete and wait");
  }
  while (scheduler.FinishWaiting()) {
  }
}

Json Describe(const scheduler::Decision& decision, PodId pod, Rig& rig, const framework::Handle& handle) {
  if (api::Contains(handle.waiting_pods.List(), pod)) return Json::Map({{"status", "Waiting"}});
  Json out = Json::Map({{"status", ToString(decision.outcome)}});
  if (!decision.node.empty()) out["node"] = decision.node;
  if (!decision.message.empty()) out["message"] = decision.message;
  if (const NodeId node = handle.cluster.StateOf(pod).nominated_node; node != kNoNode)
    out["nominatedNode"] = handle.cluster.nodes().NameOf(node);
  if (!decision.victims.empty()) out["victims"] = rig.PodNames(decision.victims);
  return out;
}

Json RunScheduler(Case& test) {
  const auto actions = test.Get<std::vector<Value>>("then");
  Rig rig(test);
  Scheduler scheduler(*rig.profiles().configuration, config::DefaultRelease(),
                      std::move(rig.profiles().profiles), rig.handle());
  const framework::Handle& handle = scheduler.handle();
  const auto pod_count = handle.cluster.end_of_pods();
  for (PodId pod = 0; pod < pod_count; ++pod) {
    if (!handle.cluster.IsPlaced(pod)) scheduler.Add(pod);
  }
  for (size_t i = 0; i < scheduler.queued_count(); ++i) scheduler.ScheduleOne();
  for (const Value action : actions) Act(test, action, rig, scheduler);

  Json out = Json::Map({{"pods", Json::Map()}, {"placed", Json::List()}});
  for (PodId pod = 0; pod < pod_count; ++pod) {
    const std::string& name = handle.cluster.pods()[pod].pod->metadata.name;
    if (const auto* decision = scheduler.DecisionOn(pod))
      out["pods"][name] = Describe(*decision, pod, rig, handle);
    if (handle.cluster.IsPlaced(pod)) out["placed"].Append(name);
  }
  out["waiting"] = rig.PodNames(handle.waiting_pods.List());
  const std::optional<api::Time> deadline = scheduler.NextDeadline();
  out["nextTimer"] = deadline ? (*deadline - handle.now).ToString() : "none";
  rig.AddCalls(handle, out);
  return out;
}

const Executor kSchedulePod("schedulePod", RunSchedulePod);
const Executor kScheduler("scheduler", RunScheduler);

}  // namespace
}  // namespace schedlab::conformance
