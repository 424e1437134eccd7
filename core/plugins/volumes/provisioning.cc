#include "api/well_known.h"
#include "cluster/volume_matching.h"
#include "plugins/volumes/csi_migration.h"
#include "plugins/volumes/pod_volumes.h"

namespace schedlab::plugins {
namespace {

// The labels that bound a new volume's reach. A driver states them in its CSINode; without one, the
// class's allowedTopologies are the best guess, and then the zone.
std::vector<std::string> TopologyKeys(const api::CsiNode* csi_node, const api::StorageClass& storage_class,
                                      const std::string& driver) {
  if (const api::CsiNodeDriver* known = csi_node != nullptr ? csi_node->FindDriver(driver) : nullptr)
    return known->topology_keys;
  std::vector<std::string> keys;
  for (const api::NodeSelectorTerm& term : storage_class.allowed_topologies.terms) {
    for (const api::Requirement& expression : term.match_expressions) keys.push_back(expression.key);
  }
  if (keys.empty()) keys.emplace_back(api::kLabelZone);
  return keys;
}

api::PersistentVolume Provision(const cluster::Storage& storage, const api::PersistentVolumeClaim& claim,
                                const api::Node& node) {
  const api::StorageClass& storage_class = *storage.FindClass(claim.ClassName());
  const CsiMigration* migration = CsiMigration::Of(storage_class.provisioner);
  api::PersistentVolume volume;
  volume.metadata.kind = "PersistentVolume";
  // No volume of the input can have a colon in its name.
  volume.metadata.name = "pvc:" + claim.metadata.Key();
  volume.source.type = api::VolumeSource::Type::kCsi;
  volume.source.driver = migration != nullptr ? std::string(migration->driver) : storage_class.provisioner;
  volume.source.id = volume.metadata.name;
  volume.capacity[api::kStorage] = claim.Size();
  volume.access_modes = claim.spec.access_modes;
  volume.storage_class_name = storage_class.metadata.name;
  volume.volume_mode = claim.spec.volume_mode;

  api::NodeSelectorTerm here;
  for (const std::string& key :
       TopologyKeys(storage.FindCsiNode(node.metadata.name).get(), storage_class, volume.source.driver)) {
    if (const std::string* value = node.metadata.labels.Find(key))
      here.match_expressions.push_back({key, "In", {*value}});
  }
  if (!here.empty()) volume.node_affinity = api::NodeSelector{{here}};
  return volume;
}

api::Ref<api::CsiStorageCapacity> Without(api::CsiStorageCapacity pool, const api::Quantity& taken) {
  if (pool.capacity) {
    *pool.capacity -= std::min(taken, *pool.capacity);
    if (pool.maximum_volume_size)
      pool.maximum_volume_size = std::min(pool.maximum_volume_size, pool.capacity);
  }
  return std::make_shared<const api::CsiStorageCapacity>(std::move(pool));
}

}  // namespace

void CompleteBinding(cluster::Cluster& cluster, const BindingPlan::Step& step, cluster::NodeId node) {
  const api::ObjectMeta& claim = step.claim->metadata;
  const ClaimRef reserved = cluster.storage().FindClaim(claim.namespace_name, claim.name);
  // Another pod may share the claim, and have been first.
  if (reserved->IsFullyBound()) return;
  const VolumeRef volume = cluster::BoundTo(
      step.volume ? *step.volume : Provision(cluster.storage(), *step.claim, cluster.nodes()[node]),
      *step.claim);
  cluster.Put(volume);
  cluster.Put(cluster::BoundTo(*reserved, *volume));
  if (!step.capacity) return;
  const api::ObjectMeta& pool = step.capacity->metadata;
  if (const auto now = cluster.store().Find<api::CsiStorageCapacity>(pool.namespace_name, pool.name))
    cluster.Put(Without(*now, step.claim->Size()));
}

}  // namespace schedlab::plugins
