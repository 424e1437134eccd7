#include "document/parse.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr std::string_view kAnnotation = "scheduler.alpha.kubernetes.io/preferAvoidPods";

// As for kube-scheduler, an annotation that does not parse names no controller.
std::vector<api::OwnerReference> ReadControllers(const std::string& annotation) {
  Diagnostics ignored;
  const auto tree = document::Parse({}, annotation, ignored);
  std::vector<api::OwnerReference> controllers;
  for (const document::Value root : tree->documents()) {
    for (const document::Value entry : root["preferAvoidPods"]) {
      const document::Value controller = entry["podSignature"]["podController"];
      controllers.push_back(
          {.kind = std::string(controller["kind"].text()), .uid = std::string(controller["uid"].text())});
    }
  }
  return controllers;
}

class NodePreferAvoidPods : public Plugin, public PerNodeScorePlugin {
 public:
  int64_t ScoreNode(const Cycle& cycle, NodeId node) override {
    const api::OwnerReference* owner = cycle.pod().metadata.Controller();
    if (owner == nullptr || (owner->kind != "ReplicaSet" && owner->kind != "ReplicationController"))
      return kMaxNodeScore;
    const std::string* annotation = cycle.nodes()[node].metadata.annotations.Find(kAnnotation);
    if (annotation == nullptr) return kMaxNodeScore;
    const auto [known, is_new] = avoided_.try_emplace(*annotation);
    if (is_new) known->second = ReadControllers(*annotation);
    for (const api::OwnerReference& avoided : known->second) {
      if (avoided.kind == owner->kind && avoided.uid == owner->uid) return 0;
    }
    return kMaxNodeScore;
  }

 private:
  std::map<std::string, std::vector<api::OwnerReference>> avoided_;  // By the annotation's text.
};

}  // namespace

extern const PluginDescriptor kNodePreferAvoidPods = {
    "NodePreferAvoidPods",
    "Scores 0 for a node whose annotation `scheduler.alpha.kubernetes.io/preferAvoidPods` names the pod's "
    "ReplicaSet or ReplicationController, and otherwise "
    "100.",
    Class<NodePreferAvoidPods>};

}  // namespace schedlab::plugins
