// DefaultPreemption: whole, its dry run alone, and the extenders' say in it.
#include <cstdint>
#include <vector>

#include "framework/extender.h"
#include "plugins/default_preemption/dry_run.h"
#include "suite/executors/rig.h"

namespace schedlab::conformance {
namespace {

using cluster::NodeId;
using document::Value;
using framework::Code;
using framework::Cycle;
using framework::Diagnosis;
using plugins::Candidate;

// Runs PreFilter, and takes the filters' verdicts from `statuses`.
Cycle BeginAfterFilter(Case& test, Rig& rig, Diagnosis& diagnosis) {
  const Value statuses = test["statuses"];
  if (statuses.exists() && statuses.type() != document::Type::kMap)
    test.Fail(statuses, "must be a map by node");
  diagnosis.SetAbsentStatus({statuses.exists() ? Code::kUnschedulableAndUnresolvable : Code::kUnschedulable});
  for (const Value status : statuses) diagnosis.Add(rig.NodeOfKey(test, status), DecodeStatus(test, status));
  Cycle cycle = rig.Begin();
  if (const framework::Status status = cycle.framework().RunPreFilter(cycle).status; !status.ok())
    test.Fail({}, "PreFilter does not let the pod through: " + status.Message());
  return cycle;
}

Json RunPreemption(Case& test) {
  Rig rig(test);
  Diagnosis diagnosis;
  Cycle cycle = BeginAfterFilter(test, rig, diagnosis);
  framework::PostFilterResult result;
  Json out = Json::Map({{"status", ToJson(cycle.framework().RunPostFilter(cycle, diagnosis, result))}});
  if (!result.nominated_node) {
    out["nomination"] = "kept";
  } else if (*result.nominated_node == cluster::kNoNode) {
    out["nomination"] = "cleared";
  } else {
    out["nomination"] = Json::Map({{"node", cycle.nodes().NameOf(*result.nominated_node)}});
  }
  out["victims"] = rig.PodNames(result.victims);
  out["best"] = rig.NodeNames(result.tied);
  rig.AddCalls(rig.handle(), out);
  return out;
}

Json RunDryRun(Case& test) {
  const auto offset = test.Get<int32_t>("offset");
  if (offset < 0) test.Fail(test["offset"], "must not be negative");
  Rig rig(test);
  Diagnosis diagnosis;
  Cycle cycle = BeginAfterFilter(test, rig, diagnosis);
  std::vector<NodeId> potential;
  diagnosis.Resolvable(cycle.nodes().all()).ForEach([&](NodeId node) { potential.push_back(node); });
  Diagnosis failures;
  plugins::DryRunMemo memo;
  cluster::NodeSet set = cycle.nodes().None();
  for (const cluster::NodeId node : potential) set.Add(node);
  plugins::Options options = plugins::DryRunPreemption(
      cycle, rig.profiles().configuration->profiles.front().args.Of<plugins::DefaultPreemptionArgs>(),
      potential, set, static_cast<size_t>(offset), failures, memo);
  Json out = Json::Map({{"eligible", plugins::Ineligibility(cycle, diagnosis).empty()},
                        {"potentialNodes", rig.NodeNames(potential)},
                        {"candidates", rig.Describe(plugins::CandidatesOf(options))},
                        {"best", Json::List()}});
  if (!options.empty()) plugins::KeepBest(options);
  for (const Candidate& candidate : plugins::CandidatesOf(options))
    out["best"].Append(cycle.nodes().NameOf(candidate.node));
  rig.AddCalls(rig.handle(), out);
  return out;
}

Json RunExtenders(Case& test) {
  const Value written = test["candidates"];
  if (written.exists() && written.type() != document::Type::kMap) test.Fail(written, "must be a map by node");
  Rig rig(test);
  std::vector<Candidate> candidates;
  for (const Value value : written) {
    Candidate& candidate = candidates.emplace_back(Candidate{rig.NodeOfKey(test, value)});
    std::vector<Value> victims;
    test.Read(value, [&](document::Field field) {
      field.Read({{"victims", victims}, {"budgetViolations", candidate.budget_violations}});
    });
    for (const Value victim : victims) candidate.victims.push_back(rig.FindPod(victim));
  }
  Cycle cycle = rig.Begin();
  Json out = Json::Map({{"interested", Json::List()}});
  for (const framework::Extender& extender : rig.handle().extenders) {
    if (extender.IsInterestedIn(cycle.spec())) out["interested"].Append(extender.config.url_prefix);
  }
  const framework::Status status = ProcessPreemption(cycle, candidates);
  out["status"] = ToJson(status);
  if (status.ok()) out["candidates"] = rig.Describe(candidates);
  rig.AddCalls(rig.handle(), out);
  return out;
}

const Executor kPreemption("preemption", RunPreemption);
const Executor kDryRun("preemptionDryRun", RunDryRun);
const Executor kExtenders("extenders", RunExtenders);

}  // namespace
}  // namespace schedlab::conformance
