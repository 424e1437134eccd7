#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/device.h"
#include "cluster/cluster.h"
#include "document/tree.h"

// The devices of a new node, which are like those of its model.
namespace schedlab::autoscaler {

using Slices = std::vector<api::Ref<api::ResourceSlice>>;

// Those that name the node.
Slices SlicesOf(const store::Store& store, std::string_view node);
// Those of one node of a pool: the node that the earliest of their slices names.
Slices SlicesOfPool(const cluster::Cluster& cluster, std::string_view pool);

// Appends the documents of the slices that the same drivers would publish on `node`, in whole pools of its
// own.
void CopySlices(const Slices& slices, const std::string& node, document::Tree& out);

}  // namespace schedlab::autoscaler
