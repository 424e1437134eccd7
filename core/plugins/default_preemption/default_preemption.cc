#include <algorithm>

#include "api/names.h"
#include "plugins/default_preemption/candidates.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

// Why the pod may not preempt now, or an empty string.
std::string_view Ineligibility(const Cycle& cycle, const Diagnosis& diagnosis) {
  if (cycle.spec().preemption_policy == "Never") return "not eligible due to preemptionPolicy=Never.";
  const cluster::Cluster& cluster = cycle.cluster();
  const NodeId nominated = cluster.StateOf(cycle.info().id).nominated_node;
  if (nominated == cluster::kNoNode ||
      diagnosis.StatusOf(nominated).code == Code::kUnschedulableAndUnresolvable)
    return {};
  const bool room_is_coming = std::ranges::any_of(cluster.PodsOn(nominated), [&](PodId other) {
    return cluster.StateOf(other).preempted && cluster.pods()[other].priority < cycle.info().priority;
  });
  return room_is_coming ? "not eligible due to a terminating pod on the nominated node." : "";
}

// Empty if no node failed with an error.
std::string ErrorsIn(const Diagnosis& failures) {
  std::vector<std::string> errors;
  for (const Rejection& one : failures.rejections()) {
    if (one.code == Code::kError && !api::Contains(errors, one.message)) errors.emplace_back(one.message);
  }
  return errors.size() > 1 ? "[" + api::Join(errors, ", ") + "]" : api::Join(errors, "");
}

// Makes room for a pod that fits nowhere by evicting pods of lower priority from one node.
class DefaultPreemption : public Plugin, public PreEnqueuePlugin, public PostFilterPlugin {
 public:
  explicit DefaultPreemption(const PluginContext& context) : args_(context.args.default_preemption) {}

  // kube-scheduler holds a preemptor back while its calls to evict are under way. Here they take no time.
  Status PreEnqueue(const Cycle&) override { return {}; }

  Status PostFilter(Cycle& cycle, const Diagnosis& diagnosis, PostFilterResult& result) override {
    if (cycle.metrics() != nullptr) cycle.metrics()->CountPreemptionAttempt();
    Status status = Preempt(cycle, diagnosis, result);
    if (!status.reasons.empty()) status.reasons = {"preemption: " + status.Message()};
    return status;
  }

 private:
  Status Preempt(Cycle& cycle, const Diagnosis& diagnosis, PostFilterResult& result) {
    if (const std::string_view why = Ineligibility(cycle, diagnosis); !why.empty()) {
      return Status::Unschedulable(std::string(why));
    }
    std::vector<Candidate> candidates = FindCandidates(cycle, diagnosis);
    if (candidates.empty()) {
      if (std::string errors = ErrorsIn(failures_); !errors.empty()) return Status::Error(std::move(errors));
      failures_.SetAbsentStatus(Status::Unresolvable("Preemption is not helpful for scheduling"));
      result.nominated_node = cluster::kNoNode;
      return Status::Unschedulable(failures_.Summary(cycle.nodes().size()));
    }
    if (Status status = ProcessPreemption(cycle, candidates); !status.ok()) return status;
    if (candidates.empty()) return Status::Unschedulable("no candidate node for preemption");
    KeepBest(cycle, candidates);
    Candidate& chosen = candidates[cycle.handle().random.Below(candidates.size())];
    result.nominated_node = chosen.node;
    result.victims = std::move(chosen.victims);
    for (const Candidate& candidate : candidates) result.tied.push_back(candidate.node);
    return {};
  }

  // Tries the nodes from a random one on, until there are enough candidates and one of them breaks no budget.
  std::vector<Candidate> FindCandidates(Cycle& cycle, const Diagnosis& diagnosis) {
    failures_.Clear();
    potential_.clear();
    diagnosis.Resolvable(cycle.nodes().size()).ForEach([&](NodeId node) { potential_.push_back(node); });
    const size_t count = potential_.size();
    if (count == 0) return {};
    const size_t share = count * args_.min_candidate_nodes_percentage / 100;
    const size_t enough = std::min(count, std::max<size_t>(share, args_.min_candidate_nodes_absolute));
    const size_t offset = cycle.handle().random.Below(count);

    std::vector<Candidate> candidates;
    size_t violating = 0;
    for (size_t i = 0; i < count && (candidates.size() == violating || candidates.size() < enough); ++i) {
      auto candidate = SelectVictimsOnNode(cycle, potential_[(offset + i) % count], failures_);
      if (!candidate) continue;
      const bool violates = candidate->budget_violations > 0;
      if ((violates ? violating : candidates.size() - violating) == enough) continue;
      if (violates) ++violating;
      candidates.push_back(std::move(*candidate));
    }
    return candidates;
  }

  config::DefaultPreemptionArgs args_;
  std::vector<NodeId> potential_;
  Diagnosis failures_;
};

}  // namespace

void AddDefaultPreemption(Registry& registry) { registry.Add<DefaultPreemption>("DefaultPreemption"); }

}  // namespace schedlab::plugins
