#pragma once

#include <optional>
#include <string>

#include "cluster/storage.h"

namespace schedlab::plugins {

// A volume that must be attached to a node before a pod there can start.
struct Disk {
  std::string key;   // The same for all that name one disk.
  std::string name;  // Of the PersistentVolume, or of the pod's volume.
  bool exclusive;    // Whether it attaches to one node at a time.
};

// Each gives nothing for a volume that needs no attachment, or whose claim is not bound.
std::optional<Disk> DiskOf(const cluster::Storage& storage, const api::PersistentVolume& volume);
std::optional<Disk> DiskOf(const cluster::Storage& storage, const api::Pod& pod, const api::Volume& volume);

}  // namespace schedlab::plugins
