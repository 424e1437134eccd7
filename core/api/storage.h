#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/meta.h"
#include "api/quantity.h"
#include "api/selector.h"

// The kinds of storage.k8s.io.
namespace schedlab::api {

inline constexpr std::string_view kWaitForFirstConsumer = "WaitForFirstConsumer";

struct StorageClass {
  static const KindDescription kKind;
  ObjectMeta metadata;
  std::string provisioner;
  std::string volume_binding_mode = "Immediate";
  NodeSelector allowed_topologies;  // Each of matchLabelExpressions as an `In`. No terms allow every node.
};

struct CsiDriver {
  static const KindDescription kKind;
  ObjectMeta metadata;
  bool attach_required = true;
  bool storage_capacity = false;
  bool prevent_pod_scheduling_if_missing = false;
};

struct CsiNodeDriver {
  std::string name;
  std::string node_id;
  std::vector<std::string> topology_keys;
  std::optional<int32_t> allocatable_count;
};

struct CsiNode {
  static const KindDescription kKind;
  ObjectMeta metadata;
  std::vector<CsiNodeDriver> drivers;

  const CsiNodeDriver* FindDriver(std::string_view name) const;
};

struct CsiStorageCapacity {
  static const KindDescription kKind;
  ObjectMeta metadata;
  std::string storage_class_name;
  std::optional<LabelSelector> node_topology;
  std::optional<Quantity> capacity;
  std::optional<Quantity> maximum_volume_size;
};

struct VolumeAttachment {
  static const KindDescription kKind;
  ObjectMeta metadata;
  std::string attacher;
  std::string node_name;
  std::string persistent_volume_name;
};

void Decode(document::Field field, StorageClass& out);
void Decode(document::Field field, CsiDriver& out);
void Decode(document::Field field, CsiNode& out);
void Decode(document::Field field, CsiStorageCapacity& out);
void Decode(document::Field field, VolumeAttachment& out);

}  // namespace schedlab::api
