#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/condition.h"
#include "api/meta.h"
#include "api/resources.h"
#include "api/taint.h"

namespace schedlab::api {

struct ContainerImage {
  std::vector<std::string> names;
  int64_t size_bytes = 0;
};

struct Node {
  static const KindDescription kKind;
  ObjectMeta metadata;
  // spec
  bool unschedulable = false;
  std::vector<Taint> taints;
  // status
  ResourceList capacity;
  ResourceList allocatable;
  std::vector<ContainerImage> images;
  std::vector<Condition> conditions;
  std::vector<std::string> declared_features;
  std::string kubelet_version;  // nodeInfo.kubeletVersion

  // Its kubelet does not answer, so no pod on it starts or finishes terminating.
  bool IsUnreachable() const {
    const Condition* ready = FindCondition(conditions, "Ready");
    return ready != nullptr && ready->status == "Unknown";
  }
  // So is one that has no such condition.
  bool IsReady() const {
    const Condition* ready = FindCondition(conditions, "Ready");
    return ready == nullptr || ready->status == "True";
  }
};

// Region and zone. Either is empty where the node has no such label.
using Zone = std::pair<std::string_view, std::string_view>;
Zone ZoneOf(const Node& node);

void Decode(document::Field field, Node& out);

}  // namespace schedlab::api
