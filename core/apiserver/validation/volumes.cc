#include <fmt/format.h>

#include "apiserver/validation/parts.h"

namespace schedlab::apiserver {
namespace {

using api::VolumeSource;
using SourceType = VolumeSource::Type;

// The server takes the first source in this order, and refuses the others.
constexpr auto kPodSources = std::span(api::kVolumeSources).first(api::kVolumeSources.size() - 1);
constexpr auto kPersistentSources = std::to_array<std::string_view>({
    // clang-format off
    "hostPath", "gcePersistentDisk", "awsElasticBlockStore", "glusterfs", "flocker", "nfs", "rbd", "quobyte", "cephfs",
    "iscsi", "cinder", "fc", "flexVolume", "azureFile", "vsphereVolume", "photonPersistentDisk", "portworxVolume",
    "azureDisk", "scaleIO", "local", "storageos", "csi",
    // clang-format on
});

// Says whether there is exactly one source.
bool ValidateOneSource(const VolumeSource& source, std::span<const std::string_view> order, const Path& path,
                       FieldErrors& errors) {
  size_t found = 0;
  for (std::string_view key : order) {
    if (!api::Contains(source.members, key) || ++found == 1) continue;
    if (key == "cephfs") key = "cephFS";
    if (key == "downwardAPI") key = "downwarAPI";  // The server's spelling.
    errors.Forbidden(path.Child(key), "may not specify more than 1 volume type");
  }
  if (found == 0) errors.Required(path, "must specify a volume type");
  return found == 1 && source.members.size() == 1;
}

// What tells one disk from another.
void ValidateIdentity(const VolumeSource& source, const Path& path, FieldErrors& errors) {
  constexpr auto kIdFields = std::to_array<std::pair<SourceType, std::string_view>>({
      {SourceType::kPersistentVolumeClaim, "persistentVolumeClaim.claimName"},
      {SourceType::kGcePersistentDisk, "persistentDisk.pdName"},
      {SourceType::kAwsElasticBlockStore, "awsElasticBlockStore.volumeID"},
      {SourceType::kCinder, "cinder.volumeID"},
      {SourceType::kPortworx, "portworxVolume.volumeID"},
      {SourceType::kAzureDisk, "azureDisk.diskURI"},
      {SourceType::kIscsi, "iscsi.iqn"},
      {SourceType::kRbd, "rbd.image"},
  });
  if (source.type == SourceType::kCsi) ValidateCsiDriverName(source.driver, path.Child("csi.driver"), errors);
  if (source.type == SourceType::kRbd && source.monitors.empty()) errors.Required(path.Child("rbd.monitors"));
  for (const auto& [type, field] : kIdFields) {
    if (type == source.type && source.id.empty()) errors.Required(path.Child(field));
  }
}

void ValidateEphemeral(const api::Pod& pod, const api::Volume& volume, const Path& path,
                       FieldErrors& errors) {
  const Path claim = path.Child("ephemeral.volumeClaimTemplate");
  if (volume.claim_template) {
    ValidateClaimSpec(*volume.claim_template, claim.Child("spec"), errors);
  } else {
    errors.Required(claim);
  }
  if (pod.metadata.name.empty() || volume.name.empty()) return;
  const std::string name = pod.ClaimName(volume);
  for (const std::string& complaint : api::CheckDnsSubdomain(name)) {
    errors.Invalid(path.Child("name"), volume.name,
                   fmt::format("PVC name {}: {}", api::Quote(name), complaint));
  }
}

}  // namespace

void ValidateVolumes(const api::Pod& pod, const Path& path, FieldErrors& errors) {
  const std::vector<api::Volume>& volumes = pod.spec->volumes;
  std::set<std::string> own_claims;
  for (const api::Volume& volume : volumes) {
    if (volume.source.type == SourceType::kEphemeral) own_claims.insert(pod.ClaimName(volume));
  }
  SeenTexts names;
  for (size_t i = 0; i < volumes.size(); ++i) {
    const api::Volume& volume = volumes[i];
    const Path at = path.Index(i);
    if (ValidateOneSource(volume.source, kPodSources, at, errors)) {
      ValidateIdentity(volume.source, at, errors);
      if (volume.source.type == SourceType::kEphemeral) ValidateEphemeral(pod, volume, at, errors);
    }
    ValidateRequiredText(api::CheckDnsLabel, volume.name, at.Child("name"), errors);
    if (!volume.name.empty() && names.Repeats(volume.name)) errors.Duplicate(at.Child("name"), volume.name);
    if (volume.source.type == SourceType::kPersistentVolumeClaim && own_claims.contains(volume.source.id)) {
      errors.Invalid(at.Child("persistentVolumeClaim.claimName"), volume.source.id,
                     "must not reference a PVC that gets created for an ephemeral volume");
    }
  }
}

void ValidatePersistentSource(const api::PersistentVolume& volume, const Path& path, FieldErrors& errors) {
  const VolumeSource& source = volume.source;
  if (!ValidateOneSource(source, kPersistentSources, path, errors)) return;
  ValidateIdentity(source, path, errors);
  if (source.type == SourceType::kCsi && source.id.empty()) errors.Required(path.Child("csi.volumeHandle"));
  if (source.members.front() == "local" && !volume.node_affinity) {
    errors.Required(path.Child("nodeAffinity"), "Local volume requires node affinity");
  }
}

void ValidateCsiDriverName(std::string_view name, const Path& path, FieldErrors& errors) {
  if (name.empty()) errors.Required(path);
  if (name.size() > 63) errors.Add(path, "Too long", "may not be more than 63 bytes");
  for (const std::string& complaint : api::CheckDnsSubdomain(ToLower(name)))
    errors.Invalid(path, name, complaint);
}

}  // namespace schedlab::apiserver
