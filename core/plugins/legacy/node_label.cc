#include <string>

#include "plugins/legacy/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kWrongLabels{Code::kUnschedulableAndUnresolvable,
                              "node(s) didn't have the requested labels"};

// Rejects nodes by the labels that they have or lack, whatever their values, and scores the others by the
// share of the profile's preferences that they meet.
class NodeLabel : public Plugin, public FilterPlugin, public PerNodeScorePlugin {
 public:
  explicit NodeLabel(const PluginContext& context) : args_(context.args.legacy.node_label) {}

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    for (const std::string& label : args_.present_labels) {
      nodes.RejectOutside(cycle.nodes().TopologyOf(label).labelled(), kWrongLabels,
                          [&](NodeId) { return "the scheduler requires the label " + label; });
    }
    for (const std::string& label : args_.absent_labels) {
      nodes.RejectIn(cycle.nodes().TopologyOf(label).labelled(), kWrongLabels,
                     [&](NodeId) { return "the scheduler forbids the label " + label; });
    }
  }

  int64_t ScoreNode(const Cycle& cycle, NodeId node) override {
    const api::StringMap& labels = cycle.nodes()[node].metadata.labels;
    int64_t met = 0;
    for (const std::string& label : args_.present_labels_preference) met += labels.Has(label) ? 1 : 0;
    for (const std::string& label : args_.absent_labels_preference) met += labels.Has(label) ? 0 : 1;
    const int64_t count =
        std::ssize(args_.present_labels_preference) + std::ssize(args_.absent_labels_preference);
    return count == 0 ? 0 : met * kMaxNodeScore / count;
  }

 private:
  config::NodeLabelArgs args_;
};

}  // namespace

void AddNodeLabel(Registry& registry) { registry.Add<NodeLabel>("NodeLabel"); }

}  // namespace schedlab::plugins
