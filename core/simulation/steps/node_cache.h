#pragma once

#include <vector>

#include "api/node.h"
#include "cluster/node_table.h"

namespace schedlab::simulation {

// A NodeTable follows from its nodes alone, but kube-scheduler's cache also remembers the order of zones and
// the sizes of images. This adjusts the nodes of the table that replaces `before`, so that it gives the same.
void KeepWhatTheCacheRemembers(const cluster::NodeTable& before, std::vector<api::Ref<api::Node>>& arrivals);

}  // namespace schedlab::simulation
