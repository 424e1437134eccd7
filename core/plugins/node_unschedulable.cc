#include "api/well_known.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kCordoned{Code::kUnschedulableAndUnresolvable, "node(s) were unschedulable"};

class NodeUnschedulable : public Plugin, public FilterPlugin {
 public:
  Reads FilterReads() const override { return Reads::kNode; }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const bool tolerated =
        tolerated_.Ensure(cycle, [&](bool& out) { out = api::Tolerates(cycle.spec().tolerations, cordon_); });
    if (!tolerated)
      nodes.RejectIn(cycle.nodes().cordoned(), kCordoned, [](NodeId) { return "the node is cordoned"; });
  }

 private:
  api::Taint cordon_{.key = std::string(api::kTaintUnschedulable), .effect = std::string(api::kNoSchedule)};
  CycleState<bool> tolerated_;
};

}  // namespace

extern const PluginDescriptor kNodeUnschedulable = {
    "NodeUnschedulable",
    "Rejects cordoned nodes, unless the pod tolerates the taint that stands for a cordon.",
    Class<NodeUnschedulable>};

}  // namespace schedlab::plugins
