#include "api/names.h"
#include "api/well_known.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kTainted{Code::kUnschedulableAndUnresolvable, "node(s) had untolerated taint(s)"};

std::string DescribeTaints(const api::Node& node, const api::PodSpec& spec) {
  std::vector<std::string> taints;
  for (const api::Taint& taint : node.taints) {
    if (taint.ForbidsScheduling() && !api::Tolerates(spec.tolerations, taint))
      taints.push_back(taint.ToString());
  }
  return "the pod does not tolerate " + api::Join(taints, ", ");
}

// Rejects nodes with a NoSchedule or NoExecute taint that the pod does not tolerate, and
// prefers those with the fewest untolerated PreferNoSchedule taints.
class TaintToleration : public Plugin, public FilterPlugin, public PreScorePlugin, public ScorePlugin {
 public:
  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const NodeSet* tainted = forbidden_.Ensure(
        cycle, [&](const NodeSet*& out) { out = &cycle.nodes().Untolerated(cycle.spec().tolerations); });
    nodes.RejectIn(*tainted, kTainted,
                   [&](NodeId node) { return DescribeTaints(cycle.nodes()[node], cycle.spec()); });
  }

  Status PreScore(const Cycle& cycle, std::span<const NodeId>) override {
    std::vector<const NodeSet*>& avoided = avoided_.Write(cycle);
    avoided.clear();
    for (const auto& [taint, tainted] : cycle.nodes().taints()) {
      if (taint.effect == api::kPreferNoSchedule && !api::Tolerates(cycle.spec().tolerations, taint))
        avoided.push_back(&tainted);
    }
    return {};
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    const auto* avoided = avoided_.Read(cycle);
    if (avoided == nullptr) return MissingState("failed to read", "PreScoreTaintToleration");
    for (const NodeSet* tainted : *avoided) AddWhere(*tainted, 1, nodes, scores);
    return {};
  }

  Status NormalizeScore(const Cycle&, std::span<const NodeId>, std::span<int64_t> scores) override {
    DefaultNormalizeScore(scores, /*reverse=*/true);
    return {};
  }

 private:
  CycleState<const NodeSet*> forbidden_;
  CycleState<std::vector<const NodeSet*>> avoided_;  // The nodes of each taint.
};

}  // namespace

void AddTaintToleration(Registry& registry) { registry.Add<TaintToleration>("TaintToleration"); }

}  // namespace schedlab::plugins
