#include <fmt/format.h>

#include <map>

#include "api/forms.h"
#include "apiserver/validation/json.h"
#include "apiserver/validation/parts.h"
#include "apiserver/validation/validation.h"
#include "document/scalar.h"

namespace schedlab::apiserver {
namespace {

using Topology = std::map<std::string_view, std::set<std::string_view>>;

Topology ValidateTopology(const api::NodeSelectorTerm& term, const Path& path, FieldErrors& errors) {
  Topology topology;
  for (size_t i = 0; i < term.match_expressions.size(); ++i) {
    const auto& [key, op, values] = term.match_expressions[i];
    const Path at = path.Index(i);
    if (values.empty()) errors.Required(at.Child("values"));
    std::set<std::string_view> seen;
    for (size_t j = 0; j < values.size(); ++j) {
      if (!seen.insert(values[j]).second) errors.Duplicate(at.Child("values").Index(j), values[j]);
    }
    ValidateText(api::CheckQualifiedName, key, at.Child("key"), errors);
    if (!topology.insert_or_assign(key, std::move(seen)).second) errors.Duplicate(at.Child("key"), key);
  }
  return topology;
}

void ValidateDriver(const api::CsiNodeDriver& driver, SeenTexts& names, const Path& path,
                    FieldErrors& errors) {
  ValidateCsiDriverName(driver.name, path.Child("name"), errors);
  if (driver.node_id.empty()) errors.Required(path.Child("nodeID"));
  if (driver.node_id.size() > 256) {
    errors.Invalid(path.Child("nodeID"), api::kHidden, "must be 256 characters or less");
  }
  ValidateNotNegative(driver.allocatable_count.value_or(0), path.Child("allocatable.count"), errors);
  if (names.Repeats(driver.name)) errors.Duplicate(path.Child("name"), driver.name);
  SeenTexts keys;
  for (const std::string& key : driver.topology_keys) {
    if (key.empty()) errors.Required(path);
    if (keys.Repeats(key)) errors.Duplicate(path, key);
    ValidateText(api::CheckQualifiedName, key, path, errors);
  }
}

}  // namespace

void Validate(const api::StorageClass& object, FieldErrors& errors) {
  ValidateMetadata(object.metadata, api::CheckDnsSubdomain, errors);
  ValidateRequiredText(api::CheckQualifiedName, ToLower(object.provisioner), Path("provisioner"), errors);
  ValidateOneOf(object.volume_binding_mode, {"Immediate", api::kWaitForFirstConsumer},
                Path("volumeBindingMode"), errors);
  const Path topologies("allowedTopologies");
  std::set<Topology> seen;
  for (size_t i = 0; i < object.allowed_topologies.terms.size(); ++i) {
    const Path term = topologies.Index(i);
    const Path expressions = term.Child("matchLabelExpressions");
    const Topology topology = ValidateTopology(object.allowed_topologies.terms[i], expressions, errors);
    // To the server, an empty term repeats even the terms that it has not yet read.
    if (!seen.insert(topology).second || topology.empty()) errors.Duplicate(expressions, std::string());
  }
}

void ValidateChange(const api::StorageClass& now, const api::StorageClass& old, FieldErrors& errors) {
  const auto parameters = [](const api::StorageClass& of) {
    api::StringMap map;
    for (const document::Value one : of.metadata.origin["parameters"]) map[one.key()] = one.text();
    return map;
  };
  const auto reclaim_policy = [](const api::StorageClass& of) {
    const document::Value policy = of.metadata.origin["reclaimPolicy"];
    return policy.is_null() ? "Delete" : policy.text();
  };
  const auto forbid = [&](std::string_view field) {
    errors.Forbidden(Path(field), fmt::format("updates to {} are forbidden.", field));
  };
  if (parameters(now) != parameters(old)) forbid("parameters");
  if (now.provisioner != old.provisioner) forbid("provisioner");
  if (reclaim_policy(now) != reclaim_policy(old)) forbid("reclaimPolicy");
  ValidateImmutable(now.volume_binding_mode, old.volume_binding_mode, "volumeBindingMode", errors);
}

void Validate(const api::CsiStorageCapacity& object, FieldErrors& errors) {
  ValidateMetadata(object.metadata, api::CheckDnsSubdomain, errors);
  ValidateLabelSelector(object.node_topology, Path("nodeTopology"), errors);
  ValidateText(api::CheckDnsSubdomain, object.storage_class_name, Path("storageClassName"), errors);
  if (object.capacity && object.capacity->Value() < 0) {
    errors.Invalid(Path("capacity"), object.capacity->ToString(), kNotNegative);
  }
}

void ValidateChange(const api::CsiStorageCapacity& now, const api::CsiStorageCapacity& old,
                    FieldErrors& errors) {
  ValidateImmutable(now.node_topology, old.node_topology, "nodeTopology", errors);
  ValidateImmutable(now.storage_class_name, old.storage_class_name, "storageClassName", errors);
}

void ValidateChange(const api::CsiDriver& now, const api::CsiDriver& old, FieldErrors& errors) {
  const auto attaches = [](const api::CsiDriver& driver) {
    const document::Value required = driver.metadata.origin["spec"]["attachRequired"];
    return required.is_null() || document::IsTrue(required.text());
  };
  if (attaches(now) != attaches(old))  // The field is in the server's spelling.
    errors.Invalid(Path("spec.attachedRequired"), api::Shown::Verbatim(attaches(now) ? "true" : "false"),
                   kImmutable);
}

void Validate(const api::CsiNode& object, FieldErrors& errors) {
  ValidateMetadata(object.metadata, api::CheckDnsSubdomain, errors);
  SeenTexts names;
  for (size_t i = 0; i < object.drivers.size(); ++i) {
    ValidateDriver(object.drivers[i], names, Path("spec.drivers").Index(i), errors);
  }
}

void ValidateChange(const api::CsiNode& now, const api::CsiNode& old, FieldErrors& errors) {
  for (const api::CsiNodeDriver& before : old.drivers) {
    const api::CsiNodeDriver* driver = now.FindDriver(before.name);
    if (driver == nullptr || ToJson(*driver) == ToJson(before)) continue;
    api::CsiNodeDriver shown = *driver;
    shown.node_id = api::kHidden;
    errors.Invalid(Path("spec.drivers"), AsJson(shown), kImmutable);
  }
}

void Validate(const api::VolumeAttachment& object, FieldErrors& errors) {
  constexpr std::string_view kOneSource =
      "must specify exactly one of inlineVolumeSpec and persistentVolumeName";
  ValidateMetadata(object.metadata, api::CheckDnsSubdomain, errors);
  const Path attacher("spec.attacher");
  const Path volume("spec.source.persistentVolumeName");
  if (object.attacher.empty()) errors.Required(attacher);
  const document::Value source = object.metadata.origin["spec"]["source"];
  const bool named = !object.persistent_volume_name.empty() || !source["persistentVolumeName"].is_null();
  if (named == !source["inlineVolumeSpec"].is_null()) {
    errors.Add(Path("spec.source"), named ? "Forbidden" : "Required value", kOneSource);
  } else if (named && object.persistent_volume_name.empty()) {
    errors.Required(volume, "must specify non empty persistentVolumeName");
  }
  ValidateText(api::CheckDnsSubdomain, object.node_name, Path("spec.nodeName"), errors);
  ValidateCsiDriverName(object.attacher, attacher, errors);
  if (named) ValidateText(api::CheckDnsSubdomain, object.persistent_volume_name, volume, errors);
}

void ValidateChange(const api::VolumeAttachment& now, const api::VolumeAttachment& old, FieldErrors& errors) {
  const auto spec = [](const api::VolumeAttachment& of) {
    return fmt::format(
        R"({{"Attacher":{},"Source":{{"PersistentVolumeName":{},"InlineVolumeSpec":null}},"NodeName":{}}})",
        ToJson(of.attacher), ToJson(of.persistent_volume_name), ToJson(of.node_name));
  };
  if (spec(now) != spec(old)) errors.Invalid(Path("spec"), api::Shown::Verbatim(spec(now)), kImmutable);
}

}  // namespace schedlab::apiserver
