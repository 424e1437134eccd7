#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "api/well_known.h"
#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler::drainability {

std::vector<std::string> LocalVolumes(const api::Pod& pod) {
  std::vector<std::string> names;
  for (const api::Volume& volume : pod.spec->volumes) {
    const std::vector<std::string>& keys = volume.source.members;
    if (api::Contains(keys, "hostPath") || (api::Contains(keys, "emptyDir") && !volume.source.in_memory))
      names.push_back(volume.name);
  }
  return names;
}

// What the pod keeps on the node's disk would be lost.
Status LocalStorage(const Case& one) {
  if (!one.flags.skip_nodes_with_local_storage) return {};
  for (const std::string& name : LocalVolumes(one.pod)) {
    if (api::Contains(api::Split(one.pod.metadata.annotations.Get(api::kAnnotationSafeVolumes), ","), name))
      continue;
    return Status::Block(BlockingPodReason::kLocalStorageRequested,
                         fmt::format("keeps the volume {} on the node's disk", api::Mention(name)));
  }
  return {};
}

}  // namespace schedlab::autoscaler::drainability
