#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "api/names.h"
#include "api/well_known.h"
#include "config/behaviours.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kTainted{Code::kUnschedulableAndUnresolvable, "node(s) had untolerated taint(s)"};

bool Forbids(const api::Taint& taint, const api::PodSpec& spec) {
  return taint.ForbidsScheduling() && !api::Tolerates(spec.tolerations, taint);
}

std::string DescribeTaints(const api::Node& node, const api::PodSpec& spec) {
  std::vector<std::string> taints;
  for (const api::Taint& taint : node.taints) {
    if (Forbids(taint, spec)) taints.push_back(taint.ToString());
  }
  return "the pod does not tolerate " + api::Join(taints, ", ");
}

class TaintToleration : public Plugin, public FilterPlugin, public PreScorePlugin, public ScorePlugin {
 public:
  Reads FilterReads() const override { return Reads::kNode; }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    if (!cycle.cluster().release().Has(config::Behaviour::kTaintMessage)) {
      FilterNamingTaints(cycle, nodes);
      return;
    }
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
  // Each node's reason names the first of its taints that keeps the pod off.
  void FilterNamingTaints(const Cycle& cycle, NodeFilter& nodes) {
    const auto forbids = [&](const api::Taint& taint) { return Forbids(taint, cycle.spec()); };
    for (const auto& entry : cycle.nodes().taints()) {
      const api::Taint& taint = entry.first;
      if (!forbids(taint)) continue;
      std::string& message = messages_[taint];
      if (message.empty())
        message = fmt::format("node(s) had untolerated taint {{{}: {}}}", taint.key, taint.value);
      const auto comes_first = [&](NodeId node) {
        if (!entry.second.Has(node)) return false;
        const std::vector<api::Taint>& taints = cycle.nodes()[node].taints;
        return taints.size() == 1 || *std::ranges::find_if(taints, forbids) == taint;
      };
      nodes.RejectIf(comes_first, {kTainted.code, message},
                     [&](NodeId node) { return DescribeTaints(cycle.nodes()[node], cycle.spec()); });
    }
  }

  std::map<api::Taint, std::string> messages_;
  CycleState<const NodeSet*> forbidden_;
  CycleState<std::vector<const NodeSet*>> avoided_;  // The nodes of each taint.
};

}  // namespace

extern const PluginDescriptor kTaintToleration = {
    "TaintToleration",
    "Rejects nodes with a NoSchedule or NoExecute taint that the pod does not tolerate, and prefers those "
    "with the fewest untolerated PreferNoSchedule taints.",
    Class<TaintToleration>};

}  // namespace schedlab::plugins
