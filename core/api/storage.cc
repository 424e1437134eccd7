#include "api/storage.h"

namespace schedlab::api {
namespace {

using document::Field;

void DecodeTopologies(Field field, NodeSelector& out) {
  if (!field.Expect(document::Type::kList)) return;
  for (const document::Value term : field.value()) {
    std::vector<Requirement>& all = out.terms.emplace_back().match_expressions;
    auto expressions = [&](Field list) {
      if (!list.Expect(document::Type::kList)) return;
      for (const document::Value one : list.value()) {
        Requirement& requirement = all.emplace_back(Requirement{.op = "In"});
        list.At(one).Read({{"key", requirement.key}, {"values", requirement.values}});
      }
    };
    field.At(term).Read({{"matchLabelExpressions", expressions}});
  }
}

}  // namespace

const CsiNodeDriver* CsiNode::FindDriver(std::string_view name) const {
  const auto found = std::ranges::find(drivers, name, &CsiNodeDriver::name);
  return found != drivers.end() ? &*found : nullptr;
}

void Decode(Field field, StorageClass& out) {
  auto topologies = [&](Field list) { DecodeTopologies(list, out.allowed_topologies); };
  field.Read("storage.StorageClass", {{"metadata", out.metadata},
                                      {"provisioner", out.provisioner},
                                      {"volumeBindingMode", out.volume_binding_mode},
                                      {"allowedTopologies", topologies}});
}

void Decode(Field field, CsiDriver& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].ReadSome({{"attachRequired", out.attach_required},
                          {"storageCapacity", out.storage_capacity},
                          {"preventPodSchedulingIfMissing", out.prevent_pod_scheduling_if_missing}});
}

static void Decode(Field field, CsiNodeDriver& out) {
  auto allocatable = [&](Field limits) { limits.Read({{"count", out.allocatable_count}}); };
  field.Read({{"name", out.name},
              {"nodeID", out.node_id},
              {"topologyKeys", out.topology_keys},
              {"allocatable", allocatable}});
}

void Decode(Field field, CsiNode& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].Read({{"drivers", out.drivers}});
}

void Decode(Field field, CsiStorageCapacity& out) {
  field.Read("storage.CSIStorageCapacity", {{"metadata", out.metadata},
                                            {"storageClassName", out.storage_class_name},
                                            {"nodeTopology", out.node_topology},
                                            {"capacity", out.capacity},
                                            {"maximumVolumeSize", out.maximum_volume_size}});
}

void Decode(Field field, VolumeAttachment& out) {
  DecodeEnvelope(field, out.metadata);
  auto source = [&](Field from) {
    from.Read("storage.VolumeAttachmentSource", {{"persistentVolumeName", out.persistent_volume_name}});
  };
  field["spec"].Read({{"attacher", out.attacher}, {"nodeName", out.node_name}, {"source", source}});
}

// clang-format off
const KindDescription StorageClass::kKind = {
    .name = "StorageClass", .api_version = "storage.k8s.io/v1", .short_name = "sc", .topic = Topic::kStorage,
    .summary = "How volumes are made.", .old_versions = "storage.k8s.io/v1beta1", .removed_in = "1.22",
    .fields = R"(provisioner:labelKey reclaimPolicy:keyword volumeBindingMode:keyword allowedTopologies:[]TopologySelectorTerm
TopologySelectorTerm matchLabelExpressions:[]Requirement)"};

const KindDescription CsiDriver::kKind = {
    .name = "CSIDriver", .api_version = "storage.k8s.io/v1", .topic = Topic::kStorage,
    .summary = "Whether a driver attaches its volumes, and reports its free storage.", .old_versions = "storage.k8s.io/v1beta1",
    .removed_in = "1.22", .fields = R"(spec:DriverSpec
DriverSpec attachRequired:bool storageCapacity:bool preventPodSchedulingIfMissing:bool)"};

const KindDescription CsiNode::kKind = {
    .name = "CSINode", .api_version = "storage.k8s.io/v1", .topic = Topic::kStorage,
    .summary = "The drivers of a node, and how many volumes each attaches.", .old_versions = "storage.k8s.io/v1beta1",
    .removed_in = "1.22", .fields = R"(spec:CSINodeSpec
CSINodeSpec drivers:[]CSINodeDriver
CSINodeDriver name:labelKey topologyKeys:[]labelKey allocatable:VolumeNodeResources
VolumeNodeResources count:int)"};

const KindDescription CsiStorageCapacity::kKind = {
    .name = "CSIStorageCapacity", .api_version = "storage.k8s.io/v1", .namespaced = true, .topic = Topic::kStorage,
    .summary = "The free storage of a class on some nodes.", .old_versions = "storage.k8s.io/v1beta1",
    .removed_in = "1.27",
    .fields = "storageClassName:name nodeTopology:LabelSelector capacity:quantity maximumVolumeSize:quantity"};

const KindDescription VolumeAttachment::kKind = {
    .name = "VolumeAttachment", .api_version = "storage.k8s.io/v1", .topic = Topic::kStorage,
    .summary = "A volume that a node has, which counts against its limit.", .old_versions = "storage.k8s.io/v1beta1",
    .removed_in = "1.22", .fields = R"(spec:AttachmentSpec
AttachmentSpec attacher:labelKey nodeName:name source:AttachmentSource
AttachmentSource persistentVolumeName:name)"};
// clang-format on

}  // namespace schedlab::api
