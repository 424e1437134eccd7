#include "plugins/explaining.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kCordoned{Code::kUnschedulableAndUnresolvable, "node(s) were unschedulable",
                           Ground::kCordon};

void OfferUncordon(Complaint& complaint) {
  const std::string& name = complaint.node().metadata.name;
  const auto document = complaint.DocumentOf(complaint.node().metadata);
  if (!document || !document->value["spec"]["unschedulable"].exists()) return;
  Change change{"Uncordon " + name,
                {{Operation::Kind::kRemove, document->value, "spec.unschedulable"}},
                {"kubectl uncordon " + framework::ShellQuoted(name)}};
  RemoveTaint(*document, std::string(api::kTaintUnschedulable) + ":NoSchedule", change);
  complaint.Offer("uncordon", name, cost::kUndo, *document, std::move(change)).risk =
      "Whoever cordoned it may be about to drain it.";
}

class NodeUnschedulable : public Plugin, public FilterPlugin, public ExplainingPlugin {
 public:
  Reads FilterReads() const override { return Reads::kNode; }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const bool tolerated =
        tolerated_.Ensure(cycle, [&](bool& out) { out = api::Tolerates(cycle.spec().tolerations, cordon_); });
    if (!tolerated)
      nodes.RejectIn(cycle.nodes().cordoned(), kCordoned, [](NodeId) { return "the node is cordoned"; });
  }

  void ExplainRejection(Inquiry& inquiry) override { ExplainCordon(inquiry); }

 private:
  api::Taint cordon_{.key = std::string(api::kTaintUnschedulable), .effect = std::string(api::kNoSchedule)};
  CycleState<bool> tolerated_;
};

}  // namespace

void ExplainCordon(Inquiry& inquiry) {
  const api::Node& node = inquiry.object();
  std::string field = "spec.unschedulable";
  if (document::Nearest(node.metadata.origin, field).position().line == 0) {
    // Of what a step sets, only the taint has the step's line.
    const auto taint = std::ranges::find(node.taints, api::kTaintUnschedulable, &api::Taint::key);
    field = fmt::format("spec.taints[{}]", taint - node.taints.begin());
  }
  if (!inquiry.answered()) inquiry.written_at = document::Nearest(node.metadata.origin, field);
  if (Finding* finding = inquiry.Add(Ground::kCordon, "", 0, "the node takes no new pods")) {
    finding->title = "Cordon";
    finding->predicate = Predicate::Of("is", "are", "cordoned");
    finding->Locate(node.metadata, field);
    finding->new_node = Finding::NewNode::kPasses;
    finding->fixes = OfferUncordon;
  }
}

extern const PluginDescriptor kNodeUnschedulable = {
    "NodeUnschedulable",
    "Rejects cordoned nodes, unless the pod tolerates the taint that stands for a cordon.",
    Class<NodeUnschedulable>};

}  // namespace schedlab::plugins
