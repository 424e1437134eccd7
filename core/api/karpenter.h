#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/meta.h"
#include "api/policy.h"
#include "api/resources.h"
#include "api/selector.h"
#include "api/taint.h"
#include "api/type_meta.h"

namespace schedlab::api {

// A NodePool of karpenter.sh.
struct KarpenterNodePool {
  // How many of its nodes may be disrupted at once.
  struct Budget {
    IntOrString nodes{.text = "10%"};
    std::vector<std::string> reasons;  // Empty for all.
    bool scheduled = false;            // It holds only at certain hours.
  };

  ObjectMeta metadata;
  StringMap labels;  // With the one that names its NodeClass.
  std::vector<Taint> taints;
  std::vector<Requirement> requirements;
  ResourceList limits;
  int32_t weight = 0;
  bool is_static = false;  // It has `replicas`, and pods do not change its size.
  std::string consolidation_policy;
  std::optional<Duration> consolidate_after = Duration();  // Nothing for Never.
  std::vector<Budget> budgets = {{}};
};

inline bool IsKarpenterNodePool(TypeMeta type) {
  return type.kind == "NodePool" && type.api_version.starts_with("karpenter.sh/");
}

// Null if it is refused.
Ref<KarpenterNodePool> ReadKarpenterNodePool(document::Value pool, Diagnostics& diagnostics);

}  // namespace schedlab::api
