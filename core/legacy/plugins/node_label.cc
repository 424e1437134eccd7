#include "legacy/plugins/args.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kWrongLabels{Code::kUnschedulableAndUnresolvable,
                              "node(s) didn't have the requested labels"};

void ValidateNoConflict(const std::vector<std::string>& present, const std::vector<std::string>& absent,
                        const api::Path& path, std::string_view absent_key, api::FieldErrors& errors) {
  for (size_t i = 0; i < present.size(); ++i) {
    const auto found = std::ranges::find(absent, present[i]);
    if (found == absent.end()) continue;
    errors.Invalid(path.Index(i), present[i],
                   fmt::format("conflict with {}[{}]", absent_key, found - absent.begin()));
  }
}

class NodeLabel : public Plugin, public FilterPlugin, public PerNodeScorePlugin {
 public:
  explicit NodeLabel(const PluginContext& context) : args_(context.args.Of<NodeLabelArgs>()) {}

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
  NodeLabelArgs args_;
};

}  // namespace

void NodeLabelArgs::ValidateIfEnabled(const api::Path& path, api::FieldErrors& errors) const {
  ValidateNoConflict(present_labels, absent_labels, path.Child("presentLabels"), "absentLabels", errors);
  ValidateNoConflict(present_labels_preference, absent_labels_preference,
                     path.Child("presentLabelsPreference"), "absentLabelsPreference", errors);
}

extern const PluginDescriptor kNodeLabel = {
    "NodeLabel",
    "Rejects nodes by the labels that they have or lack, whatever their values, and scores the others by the "
    "share of the profile's preferences that they meet.",
    Class<NodeLabel>, Arguments<NodeLabelArgs>};

}  // namespace schedlab::plugins
