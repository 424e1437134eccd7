#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "apiserver/refusal.h"
#include "autoscaler/new_nodes.h"
#include "controllers/context.h"

// How nodes come, and how they are changed: by a step, an upgrade or an autoscaler.
namespace schedlab::controllers {

// They join at once, with their CSINodes, slices and static pods. New values stand at `place`. Returns the
// first refusal.
apiserver::Verdict AddNodes(const Context& context, const autoscaler::NewNode& kind, int32_t count,
                            document::Value place);

// Asks the cloud for one. Returns when it will have booted, at which time the caller's controller is woken.
api::Time OrderNode(const Context& context, autoscaler::NewNode node);
// Adds those that have booted.
void RegisterBootedNodes(const Context& context);

struct NodePatch {
  std::vector<api::Taint> add_taints;
  std::vector<api::Taint> remove_taints;  // Without an effect, of any effect.
  std::optional<bool> unschedulable;
  bool unreachable = false;

  // These have the taints that the node lifecycle controller would add or remove.
  static NodePatch Cordon(bool cordoned);
  static NodePatch Failure();

  // The merge patch, whose new values stand at `place`.
  document::Value Write(const api::Node& node, document::Value place, document::Tree& out) const;
  // For one that no API server would refuse.
  void Apply(const Context& context, NodeId node) const;
};

// A pod of each DaemonSet, as a new node would get it if it suits.
autoscaler::Pods DaemonPods(const store::Store& store, const apiserver::ApiServer& server);

}  // namespace schedlab::controllers
