#include "api/storage.h"

namespace schedlab::api {
namespace {

using document::Field;

struct TopologyRequirement {
  Requirement requirement{.op = "In"};
};

struct TopologyTerm {
  std::vector<TopologyRequirement> expressions;
};

void Decode(Field field, TopologyRequirement& out) {
  field.Read({{"key", out.requirement.key}, {"values", out.requirement.values}});
}

void Decode(Field field, TopologyTerm& out) { field.Read({{"matchLabelExpressions", out.expressions}}); }

}  // namespace

const CsiNodeDriver* CsiNode::FindDriver(std::string_view name) const {
  const auto found = std::ranges::find(drivers, name, &CsiNodeDriver::name);
  return found != drivers.end() ? &*found : nullptr;
}

const KindDescription StorageClass::kKind = {"StorageClass",
                                             "storage.k8s.io/v1",
                                             "How volumes are made.",
                                             "sc",
                                             kClusterWide,
                                             Topic::kStorage,
                                             R"(
  provisioner:labelKey reclaimPolicy:keyword volumeBindingMode:keyword allowedTopologies:[]TopologySelectorTerm
TopologySelectorTerm matchLabelExpressions:[]Requirement)",
                                             "storage.k8s.io/v1beta1",
                                             "1.22"};

void Decode(Field field, StorageClass& out) {
  std::vector<TopologyTerm> topologies;
  field.Read("storage.StorageClass", {{"metadata", out.metadata},
                                      {"provisioner", out.provisioner},
                                      {"volumeBindingMode", out.volume_binding_mode},
                                      {"allowedTopologies", topologies}});
  for (const TopologyTerm& topology : topologies) {
    NodeSelectorTerm& term = out.allowed_topologies.terms.emplace_back();
    for (const auto& expression : topology.expressions)
      term.match_expressions.push_back(expression.requirement);
  }
}

const KindDescription CsiDriver::kKind = {"CSIDriver",
                                          "storage.k8s.io/v1",
                                          "Whether a driver reports its free storage.",
                                          "",
                                          kClusterWide,
                                          Topic::kStorage,
                                          "spec:DriverSpec DriverSpec storageCapacity:bool",
                                          "storage.k8s.io/v1beta1",
                                          "1.22"};

void Decode(Field field, CsiDriver& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].ReadSome({{"storageCapacity", out.storage_capacity}});
}

void Decode(Field field, CsiNodeDriver& out) {
  auto allocatable = [&](Field limits) { limits.Read({{"count", out.allocatable_count}}); };
  field.Read({{"name", out.name},
              {"nodeID", out.node_id},
              {"topologyKeys", out.topology_keys},
              {"allocatable", allocatable}});
}

const KindDescription CsiNode::kKind = {"CSINode",
                                        "storage.k8s.io/v1",
                                        "The drivers of a node, and how many volumes each attaches.",
                                        "",
                                        kClusterWide,
                                        Topic::kStorage,
                                        R"(
  spec:CSINodeSpec
CSINodeSpec drivers:[]CSINodeDriver
CSINodeDriver name:labelKey topologyKeys:[]labelKey allocatable:VolumeNodeResources
VolumeNodeResources count:int)",
                                        "storage.k8s.io/v1beta1",
                                        "1.22"};

void Decode(Field field, CsiNode& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].Read({{"drivers", out.drivers}});
}

const KindDescription CsiStorageCapacity::kKind = {
    "CSIStorageCapacity",
    "storage.k8s.io/v1",
    "The free storage of a class on some nodes.",
    "",
    kNamespaced,
    Topic::kStorage,
    "storageClassName:name nodeTopology:LabelSelector capacity:quantity maximumVolumeSize:quantity",
    "storage.k8s.io/v1beta1",
    "1.27"};

void Decode(Field field, CsiStorageCapacity& out) {
  field.Read("storage.CSIStorageCapacity", {{"metadata", out.metadata},
                                            {"storageClassName", out.storage_class_name},
                                            {"nodeTopology", out.node_topology},
                                            {"capacity", out.capacity},
                                            {"maximumVolumeSize", out.maximum_volume_size}});
}

const KindDescription VolumeAttachment::kKind = {"VolumeAttachment",
                                                 "storage.k8s.io/v1",
                                                 "A volume that counts against a node's limit.",
                                                 "",
                                                 kClusterWide,
                                                 Topic::kStorage,
                                                 R"(
  spec:AttachmentSpec
AttachmentSpec attacher:labelKey nodeName:name source:AttachmentSource
AttachmentSource persistentVolumeName:name)",
                                                 "storage.k8s.io/v1beta1",
                                                 "1.22"};

void Decode(Field field, VolumeAttachment& out) {
  DecodeEnvelope(field, out.metadata);
  auto source = [&](Field from) {
    from.Read("storage.VolumeAttachmentSource", {{"persistentVolumeName", out.persistent_volume_name}});
  };
  field["spec"].Read({{"attacher", out.attacher}, {"nodeName", out.node_name}, {"source", source}});
}

}  // namespace schedlab::api
