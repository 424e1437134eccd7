#include "autoscaler/node_faults.h"

#include <algorithm>

#include "api/node_message.h"
#include "api/node_pool.h"
#include "api/well_known.h"

namespace schedlab::autoscaler {

std::vector<cluster::NodeId> PeersOf(const cluster::NodeTable& nodes, const api::Node& node) {
  std::vector<cluster::NodeId> peers = nodes.in_arrival_order();
  const std::string_view pool = api::MembershipOf(node).pool;
  std::erase_if(peers, [&](cluster::NodeId other) {
    return nodes.NameOf(other) == node.metadata.name || api::MembershipOf(nodes[other]).pool != pool;
  });
  return peers;
}

bool LacksNetworkPlugin(const api::Node& node) {
  const document::Value conditions = node.metadata.origin["status"]["conditions"];
  return !node.IsReady() && std::any_of(conditions.begin(), conditions.end(), [](document::Value one) {
    return one["type"].text() == "Ready" && api::SaysNetworkIsNotReady(one["message"].text());
  });
}

std::vector<api::Taint> LastingFaults(const cluster::NodeTable& nodes, const api::Node& node) {
  std::vector<api::Taint> faults = node.taints;
  std::erase_if(faults, [](const api::Taint& taint) {
    return taint.key != api::kTaintNotReady && taint.key != api::kTaintNetworkUnavailable &&
           taint.key != api::kTaintUninitialized;
  });
  if (faults.empty()) return faults;
  const std::vector<cluster::NodeId> peers = PeersOf(nodes, node);
  if (peers.empty() && !LacksNetworkPlugin(node)) return {};
  std::erase_if(faults, [&](const api::Taint& fault) {
    return std::ranges::any_of(peers, [&](cluster::NodeId peer) {
      return std::ranges::count(nodes[peer].taints, fault.key, &api::Taint::key) == 0;
    });
  });
  return faults;
}

}  // namespace schedlab::autoscaler
