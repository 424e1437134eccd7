#include "answers/scale_down.h"

#include "answers/census.h"
#include "answers/scale_down/search.h"
#include "api/forms.h"
#include "api/well_known.h"
#include "result/summarize.h"

namespace schedlab {
namespace {

using autoscaler::Hold;

NodeHold ShowHold(const autoscaler::Snapshot& snapshot, const Hold& hold) {
  return {hold.reason, hold.pod_reason, hold.pod ? snapshot.PodOf(*hold.pod).metadata.Key() : "",
          hold.message};
}

ScaleDownNode ShowNode(const scale_down::World& world, const scale_down::Plan& plan,
                       const std::map<cluster::PodId, cluster::NodeId>& ends, cluster::NodeId id,
                       const std::vector<Hold>& holds) {
  const autoscaler::Snapshot& snapshot = world.snapshot;
  const autoscaler::NodeVerdict& verdict = *plan.verdicts[id];
  ScaleDownNode node{.name = snapshot.nodes().NameOf(id),
                     .unneeded = !verdict.hold,
                     .removable = plan.IsRemovable(id),
                     .kept_by = plan.kept_by[id]};
  if (const size_t pool = world.pools.IndexOf(snapshot.nodes()[id]); pool != autoscaler::Pools::kNone) {
    node.pool = world.pools[pool].name;
    node.price = world.pools[pool].price;
  }
  if (verdict.utilization) {
    node.utilization = verdict.utilization->share;
    node.resource = verdict.utilization->resource;
  }
  for (const autoscaler::Move& move : verdict.moves) {
    if (snapshot.cluster().StateOf(move.pod).node == id)
      node.moves.push_back(
          {snapshot.PodOf(move.pod).metadata.Key(), snapshot.nodes().NameOf(ends.at(move.pod))});
  }
  if (!verdict.hold) return node;
  node.hold = ShowHold(snapshot, *verdict.hold);
  for (const Hold& hold : holds) {
    const Hold& first = *verdict.hold;
    if (hold.reason != first.reason || hold.pod != first.pod || hold.pod_reason != first.pod_reason)
      node.also.push_back(ShowHold(snapshot, hold));
  }
  return node;
}

void WarnOfOnCompletion(const cluster::Cluster& cluster, Diagnostics& diagnostics) {
  for (cluster::PodId id = 0; id < cluster.end_of_pods(); ++id) {
    const api::ObjectMeta& pod = cluster.pods()[id].pod->metadata;
    if (!cluster.IsPlaced(id) || pod.annotations.Get(api::kAnnotationSafeToEvict) != "on-completion")
      continue;
    return diagnostics.push_back(pod.Diagnose(
        Severity::kWarning, "not-modelled",
        "safe-to-evict: on-completion is not modelled, so such a pod is judged as if it had no annotation",
        "metadata.annotations"));
  }
}

void NoteKarpentersReplacing(const autoscaler::Pools& pools, Diagnostics& diagnostics) {
  for (const autoscaler::Pool& pool : pools.all()) {
    if (!pool.karpenter || autoscaler::ConsolidatesOnlyEmpty(*pool.karpenter)) continue;
    return diagnostics.push_back(pool.karpenter->metadata.Diagnose(
        Severity::kNote, "not-modelled",
        "Karpenter may also replace nodes by cheaper ones; this counts only those that it could delete"));
  }
}

}  // namespace

std::optional<ScaleDown> PlanScaleDown(const Run& run, const ScaleDownQuestion& question,
                                       const OnProgress& on_progress) {
  Run base = run;
  if (!answers::Settle(base, [&] { return !on_progress || on_progress(0, 0); })) return std::nullopt;
  Result result = base.GetResult();
  ScaleDown out{result.kubernetes, result.seed, std::move(result.diagnostics)};
  if (base.simulation() == nullptr) return out;
  const scale_down::World world{base.simulation()->TakeSnapshot(), base.simulation()->pools()};
  const cluster::NodeTable& nodes = world.snapshot.nodes();
  result::NoteMissingBounds(world.pools, out.diagnostics);
  NoteKarpentersReplacing(world.pools, out.diagnostics);
  WarnOfOnCompletion(world.snapshot.cluster(), out.diagnostics);
  if (!question.node.empty() && nodes.Find(question.node) == cluster::kNoNode) {
    out.diagnostics.push_back(
        {.code = "bad-question", .message = "there is no node " + api::Quote(api::Mention(question.node))});
    return out;
  }

  const scale_down::Plan plan(world);
  out.removable = plan.removable;
  if (plan.priced && plan.removable > 0) out.saving = plan.saving;
  const autoscaler::Planner planner(world.snapshot, world.pools);
  const std::map<cluster::PodId, cluster::NodeId> ends = plan.LastPlaces();
  std::vector<std::pair<cluster::NodeId, std::vector<Hold>>> holds;
  for (const cluster::NodeId node : nodes.in_arrival_order()) {
    if (!question.node.empty() && nodes.NameOf(node) != question.node) continue;
    std::vector<Hold> own = plan.verdicts[node]->hold ? planner.AllHolds(node) : std::vector<Hold>();
    if (!plan.kept_by[node].empty()) own.push_back({UnremovableReason::kNodeGroupMinSizeReached});
    out.nodes.push_back(ShowNode(world, plan, ends, node, own));
    holds.emplace_back(node, std::move(own));
  }
  if (!question.no_fixes && !scale_down::FindFixes(base, world, plan, holds, on_progress, out))
    return std::nullopt;
  return out;
}

}  // namespace schedlab
