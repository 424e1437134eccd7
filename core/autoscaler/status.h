#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "autoscaler/pools.h"

// Node groups as the cloud names them.
namespace schedlab::autoscaler {

struct CloudGroup {
  std::string name;
  api::PoolBounds bounds;
};

// Of the `status` in the autoscaler's ConfigMap: YAML, or the table of releases before 1.30.
std::vector<CloudGroup> ReadStatus(std::string_view text);
// Of the flag `nodes`: MIN:MAX:NAME.
std::optional<CloudGroup> ReadNodesFlag(std::string_view text);

// The last part of a name that is a path, as those of GKE and OpenShift are.
std::string_view ShortName(std::string_view cloud_name);
// The pool that such a group is, or is one zone of. Pools::kNone if there is none.
size_t PoolCalled(std::string_view cloud_name, const Pools& pools);

}  // namespace schedlab::autoscaler
