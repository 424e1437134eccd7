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

void Decode(Field field, StorageClass& out) {
  std::vector<TopologyTerm> topologies;
  field.Read({"apiVersion",
              "kind",
              {"metadata", out.metadata},
              {"provisioner", out.provisioner},
              {"volumeBindingMode", out.volume_binding_mode},
              {"allowedTopologies", topologies},
              "parameters",
              "reclaimPolicy",
              "mountOptions",
              "allowVolumeExpansion"});
  for (const TopologyTerm& topology : topologies) {
    NodeSelectorTerm& term = out.allowed_topologies.terms.emplace_back();
    for (const auto& expression : topology.expressions)
      term.match_expressions.push_back(expression.requirement);
  }
}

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

void Decode(Field field, CsiNode& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].Read({{"drivers", out.drivers}});
}

void Decode(Field field, CsiStorageCapacity& out) {
  field.Read({"apiVersion",
              "kind",
              {"metadata", out.metadata},
              {"storageClassName", out.storage_class_name},
              {"nodeTopology", out.node_topology},
              {"capacity", out.capacity},
              {"maximumVolumeSize", out.maximum_volume_size}});
}

void Decode(Field field, VolumeAttachment& out) {
  DecodeEnvelope(field, out.metadata);
  auto source = [&](Field from) {
    from.Read({{"persistentVolumeName", out.persistent_volume_name}, "inlineVolumeSpec"});
  };
  field["spec"].Read({{"attacher", out.attacher}, {"nodeName", out.node_name}, {"source", source}});
}

}  // namespace schedlab::api
