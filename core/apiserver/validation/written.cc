#include "apiserver/validation/written.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "apiserver/validation/values.h"
#include "document/scalar.h"
#include "document/schema.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using document::KubernetesSchemas;
using document::Schema;
using document::Type;
using document::Value;

// By struct.
constexpr auto kRequiredFields = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"EnvVar", "name"},
    {"ConfigMapEnvSource", "name"},
    {"SecretEnvSource", "name"},
    {"ConfigMapKeySelector", "name key"},
    {"SecretKeySelector", "name key"},
    {"ObjectFieldSelector", "fieldPath"},
    {"ResourceFieldSelector", "resource"},
    {"VolumeMount", "name mountPath"},
    {"VolumeDevice", "name devicePath"},
    {"ExecAction", "command"},
    {"SeccompProfile", "type"},
    {"HostPathVolumeSource", "path"},
    {"NFSVolumeSource", "server path"},
    {"SecretVolumeSource", "secretName"},
    {"ConfigMapVolumeSource", "name"},
    {"SecretProjection", "name"},
    {"ConfigMapProjection", "name"},
    {"ServiceAccountTokenProjection", "path"},
    {"DownwardAPIVolumeFile", "path"},
    {"KeyToPath", "key path"},
    {"batch.CronJobSpec", "schedule"},
});

void ValidateRequired(Value map, const Schema* schema, const Path& path, FieldErrors& errors) {
  static const auto kStructs = [] {
    std::array<const Schema*, kRequiredFields.size()> structs{};
    for (size_t i = 0; i < structs.size(); ++i)
      structs[i] = KubernetesSchemas().Find(kRequiredFields[i].first);
    return structs;
  }();
  const auto row = static_cast<size_t>(std::ranges::find(kStructs, schema) - kStructs.begin());
  for (std::string_view keys = row < kStructs.size() ? kRequiredFields[row].second : ""; !keys.empty();) {
    const std::string_view key = document::Take(keys, ' ');
    if (TextOf(map[key]).empty() && map[key].size() == 0) errors.Required(path.Child(key));
  }
}

// schedlab reads all of these, and validates what it has read.
bool IsValidatedAsStruct(std::string_view field) {
  return field == "metadata" || field == "status" || field == "resources" || field == "affinity" ||
         field == "tolerations" || field == "topologySpreadConstraints";
}

// Each value by itself, as far as structs and lists lead.
void ValidateValues(Value value, std::string_view type, const Schema* schema, std::string_view parent,
                    const Path& path, FieldErrors& errors) {
  if (value.type() < Type::kList) {
    ValidateValue(parent, value, path, errors);
    return;
  }
  if (!value.key().empty()) parent = value.key();
  if (type.starts_with("[]")) {
    size_t index = 0;
    for (const Value element : value)
      ValidateValues(element, type.substr(2), schema, parent, path.Index(index++), errors);
  } else if (schema != nullptr && !type.starts_with('{')) {
    ValidateRequired(value, schema, path, errors);
    for (const Value member : value) {
      if (member.type() < Type::kList ? !MayHaveRule(member.key()) : IsValidatedAsStruct(member.key()))
        continue;
      if (const Schema::Field* field = schema->Find(member.key()))
        ValidateValues(member, field->type, field->schema, parent, path.Child(field->name), errors);
    }
  }
}

// `path` is that of the spec that has the template.
void ValidateWrittenTemplate(std::string_view kind, Value spec, const Path& path, FieldErrors& errors) {
  const Value pod = spec["template"]["spec"];
  const Path at = path.Child("template.spec");
  ValidateWrittenPodSpec(pod, spec["volumeClaimTemplates"], at, errors);
  if (pod["ephemeralContainers"].size() > 0)
    errors.Forbidden(at.Child("ephemeralContainers"), "ephemeral containers not allowed in pod template");
  const std::string_view policy = TextOf(pod["restartPolicy"]);
  const bool restarts = policy.empty() || policy == "Always";
  if (kind.ends_with("Job")) {
    if (restarts) errors.Required(at.Child("restartPolicy"), R"(valid values: "OnFailure", "Never")");
    return;
  }
  if (!restarts) errors.NotSupported(at.Child("restartPolicy"), policy, {"Always"});
  if (!pod["activeDeadlineSeconds"].is_null()) {
    errors.Forbidden(at.Child("activeDeadlineSeconds"),
                     fmt::format("activeDeadlineSeconds in {} is not Supported",
                                 kind == "Deployment" ? "ReplicaSet" : kind));
  }
}

void ValidateProgressDeadline(Value spec, FieldErrors& errors) {
  constexpr int64_t kDefaultDeadline = 600;
  const int64_t deadline = IntegerOr(spec["progressDeadlineSeconds"], kDefaultDeadline);
  if (!IsToken(spec["minReadySeconds"]) && deadline <= IntegerOr(spec["minReadySeconds"], 0))
    errors.Invalid(Path("spec.progressDeadlineSeconds"), deadline, "must be greater than minReadySeconds");
}

}  // namespace

void ValidateWritten(const api::ObjectMeta& object, bool on_cluster, FieldErrors& errors) {
  const std::string_view kind = object.kind;
  if (kind == "Node") return;
  const Value spec = object.origin["spec"];
  if (const Schema::Field* root = document::FindStableKind(kind))
    ValidateValues(object.origin, root->type, root->schema, {}, Path(), errors);
  if (kind == "Pod") {
    ValidateWrittenPodSpec(spec, {}, Path("spec"), errors);
  } else if (kind == "Service") {
    ValidateServiceSpec(spec, on_cluster, errors);
  } else if (kind == "CronJob") {
    ValidateWrittenTemplate(kind, spec["jobTemplate"]["spec"], Path("spec.jobTemplate.spec"), errors);
  } else if (spec["template"].exists()) {
    ValidateWrittenTemplate(kind, spec, Path("spec"), errors);
  }
  if (kind == "Deployment") ValidateProgressDeadline(spec, errors);
}

void ValidateWrittenChange(const api::ObjectMeta& now, const api::ObjectMeta& old, FieldErrors& errors) {
  FieldErrors found;
  ValidateWritten(now, old.IsFromCluster(), found);
  if (now.kind == "Service") ValidateServiceChange(now.origin["spec"], old.origin["spec"], found);
  if (found.empty()) return;
  FieldErrors accepted;
  ValidateWritten(old, old.IsFromCluster(), accepted);
  for (const api::FieldError& error : found.list()) {
    if (std::ranges::count(accepted.list(), error.ToString(), &api::FieldError::ToString) == 0)
      errors.Add(Path(error.field), error.body, {});
  }
}

}  // namespace schedlab::apiserver
