#pragma once

#include <vector>

#include "cluster/cluster.h"
#include "plugins/dynamic_resources/demand.h"

namespace schedlab::plugins::dra {

// By node: the first that sees the very same devices, and so has the same outcome in every search.
std::vector<cluster::NodeId> FindTwins(const cluster::Cluster& cluster);

// Whether the demand's search must take the same course on both nodes. It may say no although it does.
bool SearchAlike(const cluster::Cluster& cluster, const Demand& demand, cluster::NodeId a, cluster::NodeId b);

}  // namespace schedlab::plugins::dra
