#include <variant>

#include "config/behaviours.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kUndeclared{Code::kUnschedulableAndUnresolvable,
                             "node(s) didn't match Pod's required features"};
// The only one that a pod can need under the default gates.
constexpr std::string_view kFeature = "RestartAllContainersOnContainerExits";

bool NeedsFeature(const api::PodSpec& spec) {
  const auto restarts_all = [](const api::Container& container) {
    return api::Contains(container.restart_actions, "RestartAllContainers");
  };
  return std::ranges::any_of(spec.containers, restarts_all) ||
         std::ranges::any_of(spec.init_containers, restarts_all);
}

// The nodes of a NodePool stand for kubelets of the release, with its defaults.
bool Declares(const api::Node& node) {
  return api::Contains(node.declared_features, kFeature) || node.metadata.labels.Has(api::kLabelNodePool);
}

class NodeDeclaredFeatures : public Plugin, public PreFilterPlugin, public FilterPlugin {
 public:
  explicit NodeDeclaredFeatures(const PluginContext& context)
      : enabled_(context.release.Has(config::Behaviour::kDeclaredFeatures)) {}

  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    if (!enabled_ || !NeedsFeature(cycle.spec())) return Status::Skip();
    prepared_.Write(cycle);
    return {};
  }

  Reads FilterReads() const override { return Reads::kNode; }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    if (!enabled_) return;
    if (prepared_.Read(cycle) == nullptr) {
      nodes.JudgeAll(
          Status::Error(R"(error reading "PreFilterNodeDeclaredFeatures" from cycle-state: not found)"));
      return;
    }
    nodes.RejectIf([&](NodeId node) { return !Declares(cycle.nodes()[node]); }, kUndeclared,
                   [](NodeId) { return "status.declaredFeatures lacks " + std::string(kFeature); });
  }

 private:
  bool enabled_;
  CycleState<std::monostate> prepared_;
};

}  // namespace

extern const PluginDescriptor kNodeDeclaredFeatures = {
    "NodeDeclaredFeatures", "Rejects nodes whose kubelet does not declare a feature that the pod needs.",
    Class<NodeDeclaredFeatures>};

}  // namespace schedlab::plugins
