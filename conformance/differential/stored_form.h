#pragma once

#include "api/object.h"
#include "cluster/cluster.h"
#include "suite/json.h"

// Objects as an API server would hold them. Each starts from its document, so that Kubernetes reads that for
// itself, and gains only what admission or the run has changed.
namespace schedlab::conformance {

// For any kind but Pod.
Json StoredForm(const store::Store& store, const api::Object& object);
Json StoredBudget(const store::Store& store, store::ObjectId budget);
Json StoredForm(const cluster::Cluster& cluster, cluster::PodId pod);

}  // namespace schedlab::conformance
