#include "plugins/volumes/provisioning.h"

#include <fmt/format.h>

#include <set>

#include "api/forms.h"
#include "api/names.h"
#include "api/well_known.h"
#include "cluster/volume_matching.h"
#include "plugins/volumes/csi_migration.h"

namespace schedlab::plugins {
namespace {

constexpr size_t kMostSegments = 4096;

bool CouldBeCsiDriver(std::string_view name) {
  return name.size() <= 63 && api::CheckDnsSubdomain(api::ToLower(name)).empty();
}

std::vector<std::string> KeysIn(const api::NodeSelector& selector) {
  std::vector<std::string> keys;
  for (const api::NodeSelectorTerm& term : selector.terms) {
    for (const api::Requirement& expression : term.match_expressions) {
      if (!api::Contains(keys, expression.key)) keys.push_back(expression.key);
    }
  }
  return keys;
}

// The labels that bound a new volume's reach. `registered` is the driver's entry in a CSINode, or null.
std::vector<std::string> TopologyKeys(const cluster::Storage& storage, const api::StorageClass& storage_class,
                                      const api::CsiNodeDriver* registered) {
  const std::string provisioner = ProvisionerOf(storage_class);
  const bool attaches = storage.Attaches(provisioner);
  if (registered != nullptr && attaches) return registered->topology_keys;
  if (const auto example = storage.ExampleOf(storage_class.metadata.name))
    return example->node_affinity ? KeysIn(*example->node_affinity) : std::vector<std::string>();
  std::vector<std::string> allowed = KeysIn(storage_class.allowed_topologies);
  if (registered != nullptr) {
    // The driver of a file share may report each node's zone, and yet serve them all.
    const bool shares =
        allowed.empty() && std::ranges::all_of(registered->topology_keys, [](const auto& key) {
          return key.ends_with("/zone") || key.ends_with("/region");
        });
    return shares ? std::vector<std::string>() : registered->topology_keys;
  }
  if (!allowed.empty() || !attaches) return allowed;
  if (CouldBeCsiDriver(provisioner) || provisioner.starts_with("kubernetes.io/"))
    return {std::string(api::kLabelZone)};
  // The others give out directories: of the pod's node if they wait for it, and otherwise of a file server.
  if (storage_class.volume_binding_mode != api::kWaitForFirstConsumer) return {};
  return {std::string(api::kLabelHostname)};
}

const api::CsiNodeDriver* RegistrationOn(const cluster::Storage& storage, const api::Node& node,
                                         std::string_view driver) {
  const auto csi_node = storage.FindCsiNode(node.metadata.name);
  return csi_node ? csi_node->FindDriver(driver) : nullptr;
}

// Each way to take one value for each key of a term.
std::vector<Segment> Flatten(const api::NodeSelector& allowed) {
  std::vector<Segment> all;
  for (const api::NodeSelectorTerm& term : allowed.terms) {
    std::vector<Segment> segments(1);
    for (const api::Requirement& expression : term.match_expressions) {
      std::vector<Segment> longer;
      for (const Segment& segment : segments) {
        for (const std::string& value : expression.values) {
          if (all.size() + longer.size() == kMostSegments) break;
          longer.emplace_back(segment).match_expressions.push_back({expression.key, "In", {value}});
        }
      }
      segments = std::move(longer);
    }
    all.insert(all.end(), segments.begin(), segments.end());
    if (all.size() >= kMostSegments) break;
  }
  return all;
}

}  // namespace

std::string ProvisionerOf(const api::StorageClass& storage_class) {
  const CsiMigration* migration = CsiMigration::Of(storage_class.provisioner);
  return migration != nullptr ? std::string(migration->driver) : storage_class.provisioner;
}

bool LacksProvisioner(const cluster::Cluster& cluster, const api::StorageClass& storage_class) {
  const std::string name = ProvisionerOf(storage_class);
  const cluster::Storage storage = cluster.storage();
  return CouldBeCsiDriver(name) && !storage.FindDriver(name) && !storage.HasVolumeOf(name) &&
         storage.Any<api::CsiNode>([](const api::CsiNode&) { return true; }) &&
         !storage.Any<api::CsiNode>(
             [&](const api::CsiNode& node) { return node.FindDriver(name) != nullptr; });
}

bool WasLeftUnbound(const cluster::Storage& storage, const api::PersistentVolumeClaim& claim) {
  const auto storage_class = storage.FindClass(claim.ClassName());
  if (!claim.metadata.IsFromCluster() || !storage_class || !storage_class->metadata.IsFromCluster())
    return false;
  const auto driver = storage.FindDriver(ProvisionerOf(*storage_class));
  return !driver || driver->metadata.IsFromCluster();
}

bool AwaitsProvisioner(const cluster::Storage& storage, const api::PersistentVolumeClaim& claim) {
  if (!claim.spec.volume_name.empty() || claim.metadata.deletion_timestamp) return false;
  const auto storage_class = storage.FindClass(claim.ClassName());
  return storage_class && storage_class->provisioner != api::kNoProvisioner &&
         claim.metadata.annotations.Has(storage.DelaysBinding(claim) ? api::kAnnotationSelectedNode
                                                                     : kAnnotationStorageProvisioner);
}

std::string WhyNotProvisioned(const cluster::Cluster& cluster, const api::PersistentVolumeClaim& claim) {
  const cluster::Storage storage = cluster.storage();
  const api::StorageClass& storage_class = *storage.FindClass(claim.ClassName());
  const std::string provisioner = api::Mention(ProvisionerOf(storage_class), api::IsLabelKey);
  if (LacksProvisioner(cluster, storage_class)) {
    return fmt::format("gets no volume: StorageClass {} needs the driver {}, which is not installed",
                       storage_class.metadata.name, provisioner);
  }
  if (storage.DelaysBinding(claim) || !WasLeftUnbound(storage, claim)) return {};
  return fmt::format("got no volume from {} in the cluster, for a cause that only the claim's events tell",
                     provisioner);
}

Segment SegmentOf(const cluster::Storage& storage, const api::StorageClass& storage_class,
                  const api::Node& node) {
  Segment segment;
  for (const std::string& key :
       TopologyKeys(storage, storage_class, RegistrationOn(storage, node, ProvisionerOf(storage_class)))) {
    if (const std::string* value = node.metadata.labels.Find(key))
      segment.match_expressions.push_back({key, "In", {*value}});
  }
  return segment;
}

std::vector<Segment> SegmentsOf(const cluster::Cluster& cluster, const api::StorageClass& storage_class) {
  const cluster::Storage storage = cluster.storage();
  const cluster::NodeTable& nodes = cluster.nodes();
  const std::string provisioner = ProvisionerOf(storage_class);
  std::vector<cluster::NodeId> served = nodes.in_arrival_order();
  std::erase_if(served, [&](cluster::NodeId node) {
    return RegistrationOn(storage, nodes[node], provisioner) == nullptr;
  });
  const api::CsiNodeDriver* registered =
      served.empty() ? nullptr : RegistrationOn(storage, nodes[served[0]], provisioner);
  if (TopologyKeys(storage, storage_class, registered).empty()) return {Segment()};

  std::vector<Segment> segments = Flatten(storage_class.allowed_topologies);
  if (!segments.empty()) return segments;
  std::set<Segment> seen;
  for (const cluster::NodeId node : served.empty() ? nodes.in_arrival_order() : served) {
    Segment segment = SegmentOf(storage, storage_class, nodes[node]);
    if (!segment.empty() && seen.insert(segment).second) segments.push_back(std::move(segment));
  }
  if (segments.empty()) segments.emplace_back();
  return segments;
}

void Provision(cluster::Cluster& cluster, const api::PersistentVolumeClaim& claim, const Segment& segment) {
  const api::StorageClass& storage_class = *cluster.storage().FindClass(claim.ClassName());
  api::PersistentVolume volume;
  volume.metadata.kind = "PersistentVolume";
  // No volume of the input can have a colon in its name.
  volume.metadata.name = "pvc:" + claim.metadata.Key();
  if (std::string provisioner = ProvisionerOf(storage_class); CouldBeCsiDriver(provisioner)) {
    volume.source.type = api::VolumeSource::Type::kCsi;
    volume.source.driver = std::move(provisioner);
    // A later claim of the same name gets another disk.
    volume.source.id = fmt::format("pvc:{}", cluster.store().TableOf<api::PersistentVolume>().id_limit());
  }
  volume.capacity[api::kStorage] = claim.Size();
  volume.access_modes = claim.spec.access_modes;
  volume.storage_class_name = storage_class.metadata.name;
  volume.volume_mode = claim.spec.volume_mode;
  if (!segment.empty()) volume.node_affinity = api::NodeSelector{{segment}};
  const auto bound = cluster::BoundTo(claim, volume);
  cluster.Put(cluster::BoundTo(std::move(volume), claim));
  cluster.Put(bound);
}

}  // namespace schedlab::plugins
