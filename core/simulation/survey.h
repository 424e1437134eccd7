#pragma once

#include <span>
#include <vector>

#include "api/object.h"
#include "config/release.h"
#include "document/for_each.h"

namespace schedlab::simulation {

// One look at each node and pod of the input, in place of many passes that would each wait for memory.
struct Survey {
  // These go on with further objects.
  void Add(std::span<const api::Ref<api::Node>> nodes, const config::Release& release,
           const ForEach& for_each);
  void Add(std::span<const api::Ref<api::Pod>> pods, const config::Release& release, const ForEach& for_each);

  // These have every one that the caveats, the legacy layer or the reading of pools would notice.
  api::Objects remarkable;
  std::vector<api::Ref<api::Pod>> finished;
  api::Time newest;  // Of their timestamps.
};

}  // namespace schedlab::simulation
