#include <fmt/format.h>

#include <set>

#include "api/well_known.h"
#include "autoscaler/planner.h"
#include "controllers/drain.h"
#include "controllers/nodes.h"
#include "scheduler/scheduler.h"

namespace schedlab::controllers {
namespace {

// Removes the nodes that have been unneeded for long enough, as cluster-autoscaler and Karpenter do. Its
// loops run only while a step waits, and only after a change or at a deadline.
class ScaleDown : public Controller {
 public:
  void OnStep(const Context& context, const StepNotice&) override {
    seen_.reset();
    given_up_.clear();
    removals_left_ = (2 * context.cluster.nodes().count()) + kSpareRemovals;
  }

  // While a load brings new pods, to remove nodes again and again is no sign of a loop.
  void OnChange(const Context&, const store::Change& change) override {
    const auto* created = store::Match<store::Create, api::Pod>(change);
    if (created == nullptr || !created->As<api::Pod>()->is_of_load) return;
    ++removals_left_;
    given_up_.clear();
  }

  void OnTimer(uint32_t key) override {
    if (key != kScan) return;
    due_ = true;
    scan_.reset();
  }

  void Sync(const Context& context) override {
    if (context.scheduler_only || !context.pools.any_managed()) return;
    std::erase_if(removals_, [&](Removal& removal) { return Continue(context, removal); });
    if (!context.pools.may_shrink || !removals_.empty() || !context.pools.booting.empty()) return;
    if (std::exchange(due_, false)) Loop(context);
    if (seen_ != context.cluster.moment()) WakeAt(context, context.now);
  }

 private:
  static constexpr uint32_t kScan = 1;
  static constexpr size_t kSpareRemovals = 100;

  struct Removal {
    Evictions evictions;
    std::string_view taint;
    api::Time gives_up_at;  // If a pod is still not evicted.
    api::Time forces_at;    // If one is still terminating.
    std::array<Timer, 2> timers;
  };

  // What one loop may still start.
  struct Allowance {
    autoscaler::Minimums minimums;
    int64_t nodes;
    int64_t drains;
  };

  // At the first scan after `time`.
  void WakeAt(const Context& context, api::Time time) {
    const api::Time at = std::max(time, context.now) + context.pools.flags().scan_interval;
    if (scan_ && wakes_at_ <= at) return;
    if (scan_) context.timers.Cancel(*scan_);
    scan_ = context.SetTimer(at - context.now, Runs::kInWaits, kScan);
    wakes_at_ = at;
  }

  // The node may go after this time, if it stays unneeded.
  api::Time RipeAt(const Context& context, NodeId id) const {
    const api::Node& node = context.cluster.nodes()[id];
    const autoscaler::Flags& flags = context.pools.flags();
    const api::Time since = unneeded_.at(id);
    if (const auto& karpenter = context.pools[context.pools.IndexOf(node)].karpenter)
      return since + karpenter->consolidate_after.value_or(api::Duration());
    api::Time at = since + (node.IsReady() ? flags.scale_down_unneeded_time : flags.scale_down_unready_time);
    if (const auto& last = context.pools.last_scale_up)
      at = std::max(at, *last + flags.scale_down_delay_after_add);
    return std::max(at, rests_until_);
  }

  // While nodes go one after another, only those whose time has come are judged again each time.
  void Loop(const Context& context) {
    std::erase_if(unneeded_, [&](const auto& one) {
      const cluster::NodeTable& nodes = context.cluster.nodes();
      return !nodes.all().Has(one.first) ||
             context.pools.IndexOf(nodes[one.first]) == autoscaler::Pools::kNone;
    });
    std::vector<NodeId> ripe;
    for (const auto& [node, since] : unneeded_) {
      if (RipeAt(context, node) < context.now) ripe.push_back(node);
    }
    const bool is_recent =
        context.now < judged_all_at_ + context.pools.flags().unremovable_node_recheck_timeout;
    if (!ripe.empty() && is_recent && Plan(context, ripe, /*all=*/false)) return;
    judged_all_at_ = context.now;
    if (Plan(context, std::vector(context.cluster.nodes().in_arrival_order()), /*all=*/true)) return;
    seen_ = context.cluster.moment();
    for (const auto& [node, since] : unneeded_) {
      if (const api::Time at = RipeAt(context, node); at >= context.now) WakeAt(context, at);
    }
  }

  // Returns whether it has begun to remove a node.
  bool Plan(const Context& context, const std::vector<NodeId>& candidates, bool all) {
    const std::vector<autoscaler::NodeVerdict> leaving = Choose(context, candidates, all);
    for (const NodeId node : candidates) UpdateSoftTaint(context, node);
    for (const autoscaler::NodeVerdict& verdict : leaving) Begin(context, verdict);
    return !leaving.empty();
  }

  // cluster-autoscaler seeks no more unneeded nodes than it could remove while they ripen.
  static int64_t MostUnneeded(const autoscaler::Flags& flags) {
    const int64_t scans =
        flags.scale_down_unneeded_time.nanoseconds / std::max<int64_t>(flags.scan_interval.nanoseconds, 1);
    return std::min<int64_t>(flags.max_scale_down_parallelism, INT32_MAX) *
           (std::clamp<int64_t>(scans, 1, INT32_MAX) + 1);
  }

  // Its snapshot is gone before anything is written, so that the cluster need not copy what the two share.
  std::vector<autoscaler::NodeVerdict> Choose(const Context& context, const std::vector<NodeId>& candidates,
                                              bool all) {
    const autoscaler::Flags& flags = context.pools.flags();
    const autoscaler::Snapshot snapshot(context.cluster, context.now, flags, {}, plugins_);
    autoscaler::Planner planner(snapshot, context.pools);
    Allowance allowance{
        {context.pools, planner.census()}, flags.max_scale_down_parallelism, flags.max_drain_parallelism};
    std::vector<autoscaler::NodeVerdict> leaving;
    // Empty nodes do not count here: they go so fast that the next full plan would come too late.
    int64_t drains_sought = MostUnneeded(flags);
    for (const NodeId node :
         planner.InOrder(candidates, [&](NodeId one) { return unneeded_.contains(one); })) {
      if (!all && (allowance.nodes <= 0 || allowance.drains <= 0)) break;
      const bool is_limited = !planner.IsKarpenters(node);
      if (is_limited && drains_sought <= 0) {
        unneeded_.erase(node);
        continue;
      }
      autoscaler::NodeVerdict verdict = planner.Judge(node);
      if (verdict.hold) {
        unneeded_.erase(node);
        continue;
      }
      unneeded_.try_emplace(node, context.now);
      drains_sought -= is_limited && !verdict.moves.empty() ? 1 : 0;
      if (RipeAt(context, node) < context.now && MayGo(context, verdict, allowance))
        leaving.push_back(std::move(verdict));
    }
    if (planner.recheck_at()) WakeAt(context, *planner.recheck_at());
    return leaving;
  }

  bool MayGo(const Context& context, const autoscaler::NodeVerdict& verdict, Allowance& allowance) {
    const api::Node& node = context.cluster.nodes()[verdict.node];
    const bool drains = !verdict.moves.empty();
    if (allowance.nodes <= 0 || (drains && allowance.drains <= 0) || given_up_.contains(verdict.node))
      return false;
    if (removals_left_ == 0) {
      context.Report({Severity::kWarning, "endless-scaling",
                      "nodes keep being removed and added again, which would go on without end; no more are "
                      "removed in this step"});
      return false;
    }
    if (!allowance.minimums.Take(verdict.node, node).empty()) return false;
    --removals_left_;
    --allowance.nodes;
    allowance.drains -= drains ? 1 : 0;
    return true;
  }

  // It steers the scheduler away from unneeded nodes.
  void UpdateSoftTaint(const Context& context, NodeId id) const {
    const api::Node& node = context.cluster.nodes()[id];
    const size_t pool = context.pools.IndexOf(node);
    if (pool == autoscaler::Pools::kNone || !context.pools[pool].is_autoscaled() ||
        context.pools.flags().max_bulk_soft_taint_count == 0)
      return;
    const bool wanted = unneeded_.contains(id);
    if (wanted == (std::ranges::count(node.taints, api::kTaintDeletionCandidate, &api::Taint::key) > 0))
      return;
    SetTaint(context, id, api::kTaintDeletionCandidate, api::kPreferNoSchedule, wanted);
  }

  static void SetTaint(const Context& context, NodeId node, std::string_view key, std::string_view effect,
                       bool on) {
    NodePatch patch;
    (on ? patch.add_taints : patch.remove_taints) = {{std::string(key), "", std::string(effect)}};
    patch.Apply(context, node);
  }

  void Begin(const Context& context, const autoscaler::NodeVerdict& verdict) {
    constexpr int64_t kHeadroomSeconds = 30;
    const autoscaler::Flags& flags = context.pools.flags();
    const api::Node& node = context.cluster.nodes()[verdict.node];
    const std::string_view taint =
        context.pools[context.pools.IndexOf(node)].karpenter ? api::kTaintDisrupted : api::kTaintToBeDeleted;
    context.Notify(node.metadata, "ScaleDown", "marked the node as toBeDeleted/unschedulable");
    SetTaint(context, verdict.node, taint, api::kNoSchedule, true);
    // The plan may have moved pods of other nodes here.
    std::vector<PodId> pods;
    for (const autoscaler::Move& move : verdict.moves) {
      if (context.cluster.StateOf(move.pod).node == verdict.node) pods.push_back(move.pod);
    }
    const api::Time gives_up_at = context.now + flags.max_pod_eviction_time;
    const api::Time forces_at =
        gives_up_at +
        api::Duration::Seconds(std::max<int64_t>(0, flags.max_graceful_termination_sec) + kHeadroomSeconds);
    removals_.push_back({{verdict.node, std::move(pods)},
                         taint,
                         gives_up_at,
                         forces_at,
                         {context.SetTimer(gives_up_at - context.now, Runs::kAlways, 0),
                          context.SetTimer(forces_at - context.now, Runs::kAlways, 0)}});
    rests_until_ = context.now + flags.scale_down_delay_after_delete;
  }

  // Returns whether it is over.
  bool Continue(const Context& context, Removal& removal) {
    const NodeId node = removal.evictions.node();
    const bool is_empty = removal.evictions.Continue(context, "the scale-down of");
    const bool is_blocked = std::ranges::any_of(removal.evictions.pods(),
                                                [&](PodId pod) { return context.cluster.IsActive(pod); });
    if (!is_empty && context.now < (is_blocked ? removal.gives_up_at : removal.forces_at)) return false;
    for (const Timer& timer : removal.timers) context.timers.Cancel(timer);
    unneeded_.erase(node);
    if (!is_blocked) {
      context.DeleteNode(node);
      return true;
    }
    context.Notify(context.cluster.nodes()[node].metadata, "ScaleDownFailed",
                   "failed to drain and delete node: " + removal.evictions.ReportObstacle(context));
    SetTaint(context, node, removal.taint, api::kNoSchedule, false);
    context.scheduler.OnClusterChanged();
    given_up_.insert(node);
    rests_until_ = context.now + context.pools.flags().scale_down_delay_after_failure;
    return true;
  }

  autoscaler::Snapshot::Plugins plugins_ = autoscaler::Snapshot::NoPluginsYet();
  std::map<NodeId, api::Time> unneeded_;  // Since when.
  std::vector<Removal> removals_;
  std::set<NodeId> given_up_;  // In this step. The real one would try them again without end.
  size_t removals_left_ = 0;
  api::Time rests_until_;
  api::Time judged_all_at_;

  std::optional<size_t> seen_;  // The moment after the last loop, if that has removed nothing.
  std::optional<Timer> scan_;
  api::Time wakes_at_;
  bool due_ = false;
};

}  // namespace

extern const Factory kScaleDown = Make<ScaleDown>;

}  // namespace schedlab::controllers
