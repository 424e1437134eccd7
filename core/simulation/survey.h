#pragma once

#include <span>
#include <vector>

#include "api/pod.h"
#include "config/release.h"
#include "document/for_each.h"

namespace schedlab::simulation {

// One look at each pod of the input, in place of many passes that would each wait for memory.
struct Survey {
  // Goes on with further pods.
  void Add(std::span<const api::Ref<api::Pod>> pods, const config::Release& release, const ForEach& for_each);

  // These have every pod that the caveats, the legacy layer or the autoscaler's settings would notice.
  std::vector<api::Ref<api::Pod>> remarkable;
  std::vector<api::Ref<api::Pod>> finished;
  api::Time newest;  // Of their timestamps.
};

// The newest of `since` and an object's timestamps.
api::Time NewestOf(api::Time since, const api::ObjectMeta& metadata,
                   const std::vector<api::Condition>& conditions);

}  // namespace schedlab::simulation
