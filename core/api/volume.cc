#include "api/volume.h"

#include "api/well_known.h"

namespace schedlab::api {
namespace {

using document::Field;
using SourceType = VolumeSource::Type;

struct SourceKind {
  std::string_view key;
  SourceType type = SourceType::kOther;
  std::string_view id_key;
};

// Those of which anything is read.
constexpr auto kSourceKinds = std::to_array<SourceKind>({
    {"persistentVolumeClaim", SourceType::kPersistentVolumeClaim, "claimName"},
    {"ephemeral", SourceType::kEphemeral},
    {"csi", SourceType::kCsi, "volumeHandle"},
    {"gcePersistentDisk", SourceType::kGcePersistentDisk, "pdName"},
    {"awsElasticBlockStore", SourceType::kAwsElasticBlockStore, "volumeID"},
    {"azureDisk", SourceType::kAzureDisk, "diskURI"},
    {"cinder", SourceType::kCinder, "volumeID"},
    {"portworxVolume", SourceType::kPortworx, "volumeID"},
    {"iscsi", SourceType::kIscsi, "iqn"},
    {"rbd", SourceType::kRbd, "image"},
    {"image", SourceType::kOther, "reference"},
});

// A source's key stands among the other members of its volume.
void ReadWithSource(Field field, std::string_view type, std::vector<document::Member> members,
                    VolumeSource& out) {
  for (const std::string_view key : kVolumeSources) members.emplace_back(key.data());
  field.Read(type, members);
  for (const document::Value member : field.value()) {
    if (member.is_null() || !Contains(kVolumeSources, member.key())) continue;
    out.members.emplace_back(member.key());
    out.in_memory = member.key() == "emptyDir" && member["medium"].text() == "Memory";
    const auto kind = std::ranges::find(kSourceKinds, member.key(), &SourceKind::key);
    out.type = kind != kSourceKinds.end() ? kind->type : SourceType::kOther;
    if (kind == kSourceKinds.end() || kind->id_key.empty()) continue;
    field.At(member).ReadSome({{kind->id_key, out.id},
                               {"readOnly", out.read_only},
                               {"driver", out.driver},
                               {"kind", out.kind},
                               {"pool", out.pool},
                               {"monitors", out.monitors}});
  }
}

}  // namespace

std::string PersistentVolumeClaim::ClassName() const {
  const std::string* annotated = metadata.annotations.Find(kAnnotationBetaStorageClass);
  return annotated != nullptr ? *annotated : spec.storage_class_name.value_or("");
}

bool PersistentVolumeClaim::IsFullyBound() const {
  return !spec.volume_name.empty() && metadata.annotations.Has(kAnnotationBindCompleted);
}

std::string PersistentVolume::ClassName() const {
  const std::string* annotated = metadata.annotations.Find(kAnnotationBetaStorageClass);
  return annotated != nullptr ? *annotated : storage_class_name;
}

bool PersistentVolume::IsBoundTo(const PersistentVolumeClaim& claim) const {
  return claim_ref && claim_ref->name == claim.metadata.name &&
         claim_ref->namespace_name == claim.metadata.namespace_name &&
         (claim_ref->uid.empty() || claim_ref->uid == claim.metadata.uid);
}

void Decode(Field field, PersistentVolumeClaimSpec& out) {
  field.Read("PersistentVolumeClaimSpec", {{"accessModes", out.access_modes},
                                           {"selector", out.selector},
                                           {"resources", out.resources},
                                           {"volumeName", out.volume_name},
                                           {"storageClassName", out.storage_class_name},
                                           {"volumeMode", out.volume_mode},
                                           {"volumeAttributesClassName", out.volume_attributes_class_name}});
}

void Decode(Field field, PersistentVolumeClaim& out) {
  DecodeEnvelope(field, out.metadata);
  Decode(field["spec"], out.spec);
  field["status"].ReadSome({{"phase", out.phase}});
}

static void Decode(Field field, ClaimReference& out) {
  field.ReadSome({{"namespace", out.namespace_name}, {"name", out.name}, {"uid", out.uid}});
}

void Decode(Field field, PersistentVolume& out) {
  DecodeEnvelope(field, out.metadata);
  auto node_affinity = [&](Field affinity) { affinity.Read({{"required", out.node_affinity}}); };
  ReadWithSource(field["spec"], "PersistentVolumeSpec",
                 {{"capacity", out.capacity},
                  {"accessModes", out.access_modes},
                  {"claimRef", out.claim_ref},
                  {"storageClassName", out.storage_class_name},
                  {"volumeMode", out.volume_mode},
                  {"volumeAttributesClassName", out.volume_attributes_class_name},
                  {"nodeAffinity", node_affinity}},
                 out.source);
  field["status"].ReadSome({{"phase", out.phase}});
}

void Decode(Field field, Volume& out) {
  ReadWithSource(field, "Volume", {{"name", out.name}}, out.source);
  if (out.source.type != SourceType::kEphemeral) return;
  auto claim_template = [&](Field claim) {
    ObjectMeta metadata;
    claim.Read({{"metadata", metadata}, {"spec", out.claim_template.emplace(PersistentVolumeClaimSpec{})}});
    out.claim_annotations = std::move(metadata.annotations);
  };
  field["ephemeral"].Read({{"volumeClaimTemplate", claim_template}});
}

// clang-format off
const KindDescription PersistentVolumeClaim::kKind = {
    .name = "PersistentVolumeClaim", .api_version = "v1", .short_name = "pvc", .namespaced = true,
    .topic = Topic::kVolumes, .summary = "A request for a volume.", .fields = R"(!spec:ClaimSpec status:ClaimStatus
ClaimSpec !accessModes:[]keyword !selector:LabelSelector !resources:ClaimResources !volumeName:name
  !storageClassName:name volumeMode:keyword volumeAttributesClassName:name
ClaimResources !requests:Size|{}quantity limits:{}quantity
Size !storage:quantity
ClaimStatus phase:keyword capacity:{}quantity)"};

const KindDescription PersistentVolume::kKind = {
    .name = "PersistentVolume", .api_version = "v1", .short_name = "pv", .topic = Topic::kVolumes,
    .summary = "A volume.", .fields = R"(!spec:VolumeSpec status:VolumeStatus
VolumeSpec !capacity:Size|{}quantity !accessModes:[]keyword claimRef:Identity !storageClassName:name volumeMode:keyword
  volumeAttributesClassName:name !nodeAffinity:VolumeNodeAffinity csi:CSISource azureDisk:AzureSource
  awsElasticBlockStore:EBSSource
VolumeNodeAffinity !required:NodeSelector
CSISource driver:labelKey volumeHandle:disk
AzureSource kind:keyword
EBSSource volumeID:disk
VolumeStatus phase:keyword)"};
// clang-format on

}  // namespace schedlab::api
