#pragma once

#include "api/object.h"
#include "cluster/cluster.h"
#include "document/diagnostic.h"

namespace schedlab::controllers {

// Does what the volume controllers do before any pod is scheduled: makes new volumes available, makes the
// claims of ephemeral volumes, and binds the claims that do not wait for a consumer.
void ReconcileVolumes(const api::Objects& objects, cluster::Cluster& cluster, Diagnostics& diagnostics);

}  // namespace schedlab::controllers
