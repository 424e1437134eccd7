#pragma once

#include <vector>

#include "cluster/node_table.h"

// What is wrong with a node because of the cluster or its pool, and not the machine.
namespace schedlab::autoscaler {

// The other nodes of its pool. For a node without one, all other nodes that have none.
std::vector<cluster::NodeId> PeersOf(const cluster::NodeTable& nodes, const api::Node& node);

// Whether its Ready condition blames the network plugin.
bool LacksNetworkPlugin(const api::Node& node);

// The taints of a node that never came up, where its peers show that a new one would not either.
std::vector<api::Taint> LastingFaults(const cluster::NodeTable& nodes, const api::Node& node);

}  // namespace schedlab::autoscaler
