#pragma once

#include <span>

#include "autoscaler/read_settings.h"

namespace schedlab::autoscaler {

// Gives the pool of each of these nodes a model for the node's zone: a node that is sound, if there is one.
void FindModels(std::span<const api::Ref<api::Node>> nodes, Pools& pools);

// The pools that the input's nodes are labelled with, its NodePools, and their bounds. It says in notes what
// it has taken from a dump.
Pools ReadPools(Manifests manifests, const api::Objects& objects, const config::Release& release,
                config::Provider provider, Diagnostics& diagnostics);

}  // namespace schedlab::autoscaler
