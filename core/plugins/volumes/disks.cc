#include "plugins/volumes/disks.h"

#include "plugins/volumes/csi_migration.h"

namespace schedlab::plugins {
namespace {

// The driver and the handle, of a CSI volume or of one that is migrated to CSI. Empty if it does not attach.
std::string CsiDiskKey(const cluster::Storage& storage, const api::VolumeSource& source,
                       const api::StringMap& labels) {
  const CsiMigration* migration = CsiMigration::Of(source.type);
  const std::string driver(migration != nullptr ? migration->driver : source.driver);
  const std::string handle = migration != nullptr ? migration->Translate(source, labels).handle : source.id;
  return handle.empty() || !storage.Attaches(driver) ? "" : driver + "^" + handle;
}

}  // namespace

std::optional<Disk> DiskOf(const cluster::Storage& storage, const api::PersistentVolume& volume) {
  using enum api::VolumeSource::Type;
  const api::VolumeSource& source = volume.source;
  std::string key;
  if (source.type == kCsi || CsiMigration::Of(source.type) != nullptr) {
    key = CsiDiskKey(storage, source, volume.metadata.labels);
  } else if (source.type == kIscsi || source.type == kRbd || api::Contains(source.members, "fc") ||
             api::Contains(source.members, "vsphereVolume")) {
    key = volume.metadata.name;
  }
  if (key.empty()) return std::nullopt;
  const auto offers = [&](const char* mode) { return api::Contains(volume.access_modes, mode); };
  // Migration makes a GCE disk ReadWriteOnce unless it is only ever read.
  const bool shared = source.type == kGcePersistentDisk
                          ? offers("ReadOnlyMany") && !offers("ReadWriteOnce") && !offers("ReadWriteMany")
                          : offers("ReadOnlyMany") || offers("ReadWriteMany");
  return Disk{std::move(key), volume.metadata.name, !shared};
}

std::optional<Disk> DiskOf(const cluster::Storage& storage, const api::Pod& pod, const api::Volume& volume) {
  const api::VolumeSource& source = volume.source;
  if (CsiMigration::Of(source.type) != nullptr) {
    std::string key = CsiDiskKey(storage, source, {});
    const bool shared = source.type == api::VolumeSource::Type::kGcePersistentDisk && source.read_only;
    return key.empty() ? std::nullopt : std::optional(Disk{std::move(key), volume.name, !shared});
  }
  const std::string name = pod.ClaimName(volume);
  const auto claim = name.empty() ? nullptr : storage.FindClaim(pod.metadata.namespace_name, name);
  const auto bound = claim && claim->IsFullyBound() ? storage.FindVolume(claim->spec.volume_name) : nullptr;
  return bound ? DiskOf(storage, *bound) : std::nullopt;
}

}  // namespace schedlab::plugins
