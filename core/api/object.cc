#include "api/object.h"

#include <array>

#include "api/field_error.h"
#include "api/forms.h"

namespace schedlab::api {
namespace {

template <typename T>
Object As(const Kind& kind, document::Field field, [[maybe_unused]] const Pod* before) {
  auto object = std::make_shared<T>();
  object->metadata.kind = kind.name;
  object->metadata.origin = field.value();
  if constexpr (std::is_same_v<T, Pod>) {
    Decode(field, *object, before);
  } else {
    Decode(field, *object);
  }
  if (!kind.namespaced) object->metadata.namespace_name.clear();
  return Ref<T>(std::move(object));
}

constexpr auto kKinds = std::to_array<Kind>({
    {"Pod", "v1", true, As<Pod>},
    {"Node", "v1", false, As<Node>},
    {"Namespace", "v1", false, As<Namespace>},
    {"Service", "v1", true, As<Service>},
    {"LimitRange", "v1", true, As<LimitRange>},
    {"PersistentVolume", "v1", false, As<PersistentVolume>},
    {"PersistentVolumeClaim", "v1", true, As<PersistentVolumeClaim>},
    {"ReplicationController", "v1", true, As<Workload>},
    {"Deployment", "apps/v1", true, As<Workload>},
    {"ReplicaSet", "apps/v1", true, As<Workload>},
    {"StatefulSet", "apps/v1", true, As<Workload>},
    {"DaemonSet", "apps/v1", true, As<Workload>},
    {"Job", "batch/v1", true, As<Workload>},
    {"CronJob", "batch/v1", true, As<Workload>},
    {"PodDisruptionBudget", "policy/v1", true, As<PodDisruptionBudget>},
    {"PriorityClass", "scheduling.k8s.io/v1", false, As<PriorityClass>},
    {"RuntimeClass", "node.k8s.io/v1", false, As<RuntimeClass>},
    {"StorageClass", "storage.k8s.io/v1", false, As<StorageClass>},
    {"CSIDriver", "storage.k8s.io/v1", false, As<CsiDriver>},
    {"CSINode", "storage.k8s.io/v1", false, As<CsiNode>},
    {"CSIStorageCapacity", "storage.k8s.io/v1", true, As<CsiStorageCapacity>},
    {"VolumeAttachment", "storage.k8s.io/v1", false, As<VolumeAttachment>},
});

}  // namespace

const ObjectMeta& MetadataOf(const Object& object) {
  return std::visit([](const auto& ref) -> const ObjectMeta& { return ref->metadata; }, object);
}

void Objects::Add(Object object) {
  std::visit([&]<typename R>(R& ref) { std::get<std::vector<R>>(lists_).push_back(std::move(ref)); }, object);
}

DecodedObject Kind::Decode(document::Value value, Diagnostics& diagnostics, const Pod* before) const {
  const size_t first = diagnostics.size();
  document::Decoding decoding{.root = value, .diagnostics = diagnostics};
  DecodedObject decoded{decode(*this, {value, decoding}, before)};
  for (size_t i = first; i < diagnostics.size(); ++i) {
    Diagnostic& found = diagnostics[i];
    found.message =
        std::string(name) + " " + Quote(Mention(MetadataOf(decoded.object).name)) + ": " + found.message;
    if (found.severity == Severity::kError && decoded.error.empty()) decoded.error = found.message;
  }
  return decoded;
}

const Kind* FindKind(std::string_view name) {
  const auto found = std::ranges::find(kKinds, name, &Kind::name);
  return found != kKinds.end() ? &*found : nullptr;
}

std::vector<std::string_view> KindNames() {
  std::vector<std::string_view> names;
  names.reserve(kKinds.size());
  for (const Kind& kind : kKinds) names.push_back(kind.name);
  return names;
}

}  // namespace schedlab::api
