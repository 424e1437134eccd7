#include <fmt/format.h>

#include "api/well_known.h"
#include "apiserver/validation/json.h"
#include "apiserver/validation/parts.h"
#include "apiserver/validation/validation.h"
#include "config/behaviours.h"

namespace schedlab::apiserver {
namespace {

void ValidateAccessModes(const std::vector<std::string>& modes, const Path& path, FieldErrors& errors) {
  const std::initializer_list<std::string_view> known = {"ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce",
                                                         "ReadWriteOncePod"};
  bool shared = false;
  for (const std::string& mode : modes) {
    ValidateOneOf(mode, known, path, errors);
    shared |= mode != "ReadWriteOncePod" && api::Contains(known, mode);
  }
  if (shared && api::Contains(modes, "ReadWriteOncePod")) {
    errors.Forbidden(path, "may not use ReadWriteOncePod with other access modes");
  }
}

void ValidateClassesAndMode(std::string_view storage_class, std::string_view mode,
                            std::string_view attributes_class, const Path& spec, FieldErrors& errors) {
  ValidateOptionalText(api::CheckDnsSubdomain, storage_class, spec.Child("storageClassName"), errors);
  ValidateOneOf(mode, {"Block", "Filesystem"}, spec.Child("volumeMode"), errors);
  ValidateOptionalText(api::CheckDnsSubdomain, attributes_class, spec.Child("volumeAttributesClassName"),
                       errors);
}

void ValidateCapacity(const api::ResourceList& capacity, const Path& path, FieldErrors& errors) {
  if (capacity.empty()) errors.Required(path);
  if (!capacity.Has(api::kStorage) || capacity.size() > 1) {
    errors.NotSupported(path, AsJson(capacity), {api::kStorage});
  }
  for (const auto& [name, amount] : capacity) {
    if (amount.Value() < 0)
      errors.Invalid(path.Key(name), amount.Value(), "must be a valid resource quantity");
    if (amount.Value() <= 0) errors.Invalid(path.Key(name), amount.ToString(), kPositive);
  }
}

// Whether only deprecated labels have been replaced by their successors.
bool IsSameAffinity(const api::NodeSelector& now, api::NodeSelector old) {
  const api::StringMap successors = {{std::string(api::kLabelBetaZone), std::string(api::kLabelZone)},
                                     {std::string(api::kLabelBetaRegion), std::string(api::kLabelRegion)},
                                     {"beta.kubernetes.io/instance-type", "node.kubernetes.io/instance-type"},
                                     {"beta.kubernetes.io/arch", "kubernetes.io/arch"},
                                     {"beta.kubernetes.io/os", "kubernetes.io/os"}};
  for (size_t i = 0; i < std::min(now.terms.size(), old.terms.size()); ++i) {
    const auto& expressions = now.terms[i].match_expressions;
    auto& before = old.terms[i].match_expressions;
    for (size_t j = 0; j < std::min(expressions.size(), before.size()); ++j) {
      if (successors.Get(before[j].key) == expressions[j].key) before[j].key = expressions[j].key;
    }
  }
  return now == old;
}

}  // namespace

void ValidateClaimSpec(const api::PersistentVolumeClaimSpec& spec, const Path& path, FieldErrors& errors) {
  const Path modes = path.Child("accessModes");
  if (spec.access_modes.empty()) errors.Required(modes, "at least 1 access mode is required");
  ValidateLabelSelector(spec.selector, path.Child("selector"), errors);
  ValidateAccessModes(spec.access_modes, modes, errors);
  const Path storage = path.Child("resources[storage]");
  if (const api::Quantity* size = spec.resources.requests.Find(api::kStorage); size == nullptr) {
    errors.Required(storage);
  } else if (size->Value() <= 0) {
    errors.Invalid(storage, size->ToString(), kPositive);
  }
  ValidateClassesAndMode(spec.storage_class_name.value_or(""), spec.volume_mode,
                         spec.volume_attributes_class_name, path, errors);
}

void Validate(const api::PersistentVolumeClaim& claim, FieldErrors& errors) {
  ValidateMetadata(claim.metadata, api::CheckDnsSubdomain, errors);
  ValidateClaimSpec(claim.spec, Path("spec"), errors);
}

void Validate(const api::PersistentVolume& volume, FieldErrors& errors, const config::Release& release) {
  ValidateMetadata(volume.metadata, api::CheckDnsSubdomain, errors);
  const Path spec("spec");
  if (volume.access_modes.empty()) errors.Required(spec.Child("accessModes"));
  ValidateAccessModes(volume.access_modes, spec.Child("accessModes"), errors);
  ValidateCapacity(volume.capacity, spec.Child("capacity"), errors);
  const Path required = spec.Child("nodeAffinity.required");
  if (volume.node_affinity) {
    ValidateNodeSelector(*volume.node_affinity, release, required, errors);
  } else if (!volume.metadata.origin["spec"]["nodeAffinity"].is_null()) {
    errors.Required(required, "must specify required node constraints");
  }
  ValidatePersistentSource(volume, spec, errors);
  ValidateClassesAndMode(volume.storage_class_name, volume.volume_mode, volume.volume_attributes_class_name,
                         spec, errors);
  const bool has_attributes = release.Has(config::Behaviour::kVolumeAttributesClass) &&
                              !volume.metadata.origin["spec"]["volumeAttributesClassName"].is_null();
  if (has_attributes && volume.volume_attributes_class_name.empty()) {
    errors.Required(spec.Child("volumeAttributesClassName"), "an empty string is disallowed");
  }
  if (has_attributes && !api::Contains(volume.source.members, "csi")) {
    errors.Required(spec.Child("csi"), "has to be specified when using volumeAttributesClassName");
  }
}

void ValidateChange(const api::PersistentVolume& now, const api::PersistentVolume& old, FieldErrors& errors) {
  if (now.source != old.source) {
    errors.Forbidden(Path("spec.persistentvolumesource"),
                     "spec.persistentvolumesource is immutable after creation");
  }
  ValidateImmutable(now.volume_mode, old.volume_mode, "volumeMode", errors);
  if (old.node_affinity && !(now.node_affinity && IsSameAffinity(*now.node_affinity, *old.node_affinity))) {
    const std::string shown = now.node_affinity ? fmt::format(R"({{"Required":{{"NodeSelectorTerms":{}}}}})",
                                                              ToJson(now.node_affinity->terms))
                                                : "null";
    errors.Invalid(Path("nodeAffinity"), api::Shown::Verbatim(shown),
                   "field is immutable, except for updating from beta label to GA");
  }
  if (!old.volume_attributes_class_name.empty() && now.volume_attributes_class_name.empty()) {
    errors.Forbidden(Path("spec.volumeAttributesClassName"), "update from non-nil value to nil is forbidden");
  }
}

void ValidateChange(const api::PersistentVolumeClaim& now, const api::PersistentVolumeClaim& old,
                    FieldErrors& errors) {
  api::PersistentVolumeClaimSpec allowed = old.spec;
  if (allowed.volume_name.empty()) allowed.volume_name = now.spec.volume_name;
  const std::string* was = old.metadata.annotations.Find(api::kAnnotationBetaStorageClass);
  const std::string* is = now.metadata.annotations.Find(api::kAnnotationBetaStorageClass);
  // A class may be named late, and may move from the annotation to the field.
  const bool named = !allowed.storage_class_name && (was == nullptr || now.spec.storage_class_name == *was);
  if (named) allowed.storage_class_name = now.spec.storage_class_name;
  const std::string annotated = is != nullptr ? *is : "";
  if (annotated != (was != nullptr ? *was : "") && (!named || is != nullptr)) {
    errors.Invalid(Path("metadata.annotations").Child(api::kAnnotationBetaStorageClass), annotated,
                   kImmutable);
  }
  if (old.phase == "Bound") {
    allowed.resources.requests[api::kStorage] = now.Size();
    allowed.volume_attributes_class_name = now.spec.volume_attributes_class_name;
  }
  if (now.spec != allowed) {
    errors.Forbidden(Path("spec"),
                     "spec is immutable after creation except resources.requests and "
                     "volumeAttributesClassName for bound claims");
  }
  const auto held = api::Quantity::Parse(old.metadata.origin["status"]["capacity"]["storage"].text());
  if (now.Size() < old.Size() && now.Size() <= held.value_or(api::Quantity())) {
    errors.Forbidden(Path("spec.resources.requests.storage"), "field can not be less than status.capacity");
  }
  ValidateImmutable(now.spec.volume_mode, old.spec.volume_mode, "volumeMode", errors);
}

}  // namespace schedlab::apiserver
