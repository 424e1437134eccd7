#pragma once

#include <string>
#include <vector>

#include "cluster/cluster.h"

// What a class's provisioner does. docs/volumes.md gives the rules.
namespace schedlab::plugins {

// The volume controller's request for an Immediate claim's volume.
inline constexpr std::string_view kAnnotationStorageProvisioner = "volume.kubernetes.io/storage-provisioner";

// Who is asked for the class's volumes: a CSI driver stands for an in-tree provisioner.
std::string ProvisionerOf(const api::StorageClass& storage_class);

// Whether the input shows that nothing serves the class.
bool LacksProvisioner(const cluster::Cluster& cluster, const api::StorageClass& storage_class);

// Whether the cluster had this unbound claim and its class already, and nothing new would serve it now.
bool WasLeftUnbound(const cluster::Storage& storage, const api::PersistentVolumeClaim& claim);

// Whether the volume controller or the scheduler has asked a provisioner for the claim's volume, in vain so
// far.
bool AwaitsProvisioner(const cluster::Storage& storage, const api::PersistentVolumeClaim& claim);

// Follows the name of a claim that awaits its provisioner. Empty if it will get its volume.
std::string WhyNotProvisioned(const cluster::Cluster& cluster, const api::PersistentVolumeClaim& claim);

// Where a volume lies. An empty one reaches every node.
using Segment = api::NodeSelectorTerm;

// That of a volume which is made for a pod on the node.
Segment SegmentOf(const cluster::Storage& storage, const api::StorageClass& storage_class,
                  const api::Node& node);
// Those among which the provisioner chooses when no node is given. There is at least one.
std::vector<Segment> SegmentsOf(const cluster::Cluster& cluster, const api::StorageClass& storage_class);

// Makes a volume, and binds the claim to it.
void Provision(cluster::Cluster& cluster, const api::PersistentVolumeClaim& claim, const Segment& segment);
// Whether Provision made it.
inline bool IsProvisioned(const api::PersistentVolume& volume) {
  return volume.metadata.name.starts_with("pvc:");
}

}  // namespace schedlab::plugins
