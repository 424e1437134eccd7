#pragma once

#include "cluster/cluster.h"
#include "plugins/volumes/pod_volumes.h"

namespace schedlab::plugins {

// Does what the volume controller and a CSI provisioner do once the scheduler has chosen `node`.
void CompleteBinding(cluster::Cluster& cluster, const BindingPlan::Step& step, cluster::NodeId node);

}  // namespace schedlab::plugins
