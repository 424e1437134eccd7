#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/meta.h"
#include "api/resources.h"
#include "api/selector.h"

namespace schedlab::api {

// The keys that choose a source: a pod's in the order in which the API server tries them, and then the one
// that only a PersistentVolume has.
inline constexpr auto kVolumeSources = std::to_array<std::string_view>({
    // clang-format off
    "emptyDir", "hostPath", "gitRepo", "gcePersistentDisk", "awsElasticBlockStore", "secret", "nfs", "iscsi",
    "glusterfs", "flocker", "persistentVolumeClaim", "rbd", "cinder", "cephfs", "quobyte", "downwardAPI", "fc",
    "flexVolume", "configMap", "azureFile", "vsphereVolume", "photonPersistentDisk", "portworxVolume", "azureDisk",
    "storageos", "projected", "scaleIO", "csi", "ephemeral", "image", "local",
    // clang-format on
});

// Where a volume's data lives, as far as scheduling cares.
struct VolumeSource {
  enum class Type : uint8_t {
    kOther,
    kPersistentVolumeClaim,
    kEphemeral,
    kCsi,
    kGcePersistentDisk,
    kAwsElasticBlockStore,
    kAzureDisk,
    kCinder,
    kPortworx,
    kIscsi,
    kRbd,
  };

  Type type = Type::kOther;
  std::vector<std::string> members;  // The keys that chose a source, such as "csi". Exactly one is valid.
  std::string id;  // claimName, volumeHandle, pdName, volumeID, diskURI, iqn, image or reference.
  bool read_only = false;
  bool in_memory = false;             // emptyDir
  std::string driver;                 // csi
  std::string kind = "Shared";        // azureDisk
  std::string pool = "rbd";           // rbd
  std::vector<std::string> monitors;  // rbd

  bool operator==(const VolumeSource&) const = default;
};

struct PersistentVolumeClaimSpec {
  std::vector<std::string> access_modes;
  std::optional<LabelSelector> selector;
  ResourceRequirements resources;
  std::string volume_name;
  std::optional<std::string> storage_class_name;
  std::string volume_mode = "Filesystem";
  std::string volume_attributes_class_name;

  bool operator==(const PersistentVolumeClaimSpec&) const = default;
};

struct PersistentVolumeClaim {
  static const KindDescription kKind;
  ObjectMeta metadata;
  PersistentVolumeClaimSpec spec;
  std::string phase;

  std::string ClassName() const;
  Quantity Size() const { return spec.resources.requests.Get(kStorage); }
  // Whether the volume controller has finished binding it.
  bool IsFullyBound() const;
};

struct ClaimReference {
  std::string namespace_name;
  std::string name;
  std::string uid;
};

struct PersistentVolume {
  static const KindDescription kKind;
  ObjectMeta metadata;
  // spec
  VolumeSource source;
  ResourceList capacity;
  std::vector<std::string> access_modes;
  std::optional<ClaimReference> claim_ref;
  std::string storage_class_name;
  std::string volume_mode = "Filesystem";
  std::string volume_attributes_class_name;
  std::optional<NodeSelector> node_affinity;
  // status
  std::string phase;

  std::string ClassName() const;
  Quantity Size() const { return capacity.Get(kStorage); }
  bool IsBoundTo(const PersistentVolumeClaim& claim) const;
};

// A pod's volume.
struct Volume {
  std::string name;
  VolumeSource source;
  // Of an ephemeral volume.
  std::optional<PersistentVolumeClaimSpec> claim_template;
  StringMap claim_annotations;

  bool operator==(const Volume&) const = default;
};

void Decode(document::Field field, PersistentVolumeClaimSpec& out);
void Decode(document::Field field, PersistentVolumeClaim& out);
void Decode(document::Field field, PersistentVolume& out);
void Decode(document::Field field, Volume& out);

}  // namespace schedlab::api
