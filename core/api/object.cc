#include "api/object.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "api/type_meta.h"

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
  if (!object->metadata.IsFromCluster()) object->metadata.last_applied = field.value();
  return Ref<T>(std::move(object));
}

template <typename T>
void AddKinds(std::vector<Kind>& kinds) {
  const size_t index = Object(Ref<T>()).index();
  if constexpr (requires { T::kKinds; }) {
    for (const KindDescription& one : T::kKinds) kinds.push_back({one, As<T>, index});
  } else {
    kinds.push_back({T::kKind, As<T>, index});
  }
}

template <typename... T>
std::vector<Kind> KindsOf(const std::variant<Ref<T>...>* /*objects*/) {
  std::vector<Kind> kinds;
  (AddKinds<T>(kinds), ...);
  std::ranges::stable_sort(kinds, {}, &Kind::topic);
  return kinds;
}

// document/schema/read.inc has their fields.
constexpr auto kOtherKinds = std::to_array<KindDescription>({
    {.name = "NodePool",
     .api_version = kOwnApiVersion,
     .summary = "Many nodes of one shape, with their bounds and price."},
    {.name = "Autoscaler", .api_version = kOwnApiVersion, .summary = "The flags of cluster-autoscaler."},
    {.name = "Scenario", .api_version = kOwnApiVersion, .summary = "The release, the seed and the steps."},
    {.name = "Load", .api_version = kOwnApiVersion, .summary = "Pods that arrive, run for a while and end."},
    {.name = "Experiment", .api_version = kOwnApiVersion, .summary = "The policies that the lab compares."},
    {.name = "DumpReport", .api_version = kOwnApiVersion, .summary = "What `schedlab dump` could not read."},
    {.name = "StandInPlugin",
     .api_version = kOwnApiVersion,
     .summary = "Rules that answer for a plugin that schedlab lacks."},
    {.name = "StandInExtender",
     .api_version = kOwnApiVersion,
     .summary = "Rules that answer for an extender."},
    {.name = "KubeSchedulerConfiguration",
     .api_version = "kubescheduler.config.k8s.io/v1",
     .summary = "The scheduler's profiles and plugins."},
    {.name = "Policy",
     .api_version = "v1",
     .summary = "The scheduler's configuration before Kubernetes 1.23."},
    {.name = "Scheduler",
     .api_version = "config.openshift.io/v1",
     .summary = "OpenShift's scheduler profile and default node selector."},
    {.name = "SchedulerConfiguration",
     .api_version = "aks.azure.com/v1alpha1",
     .summary = "AKS's wrapper of a KubeSchedulerConfiguration."},
});

}  // namespace

const ObjectMeta& MetadataOf(const Object& object) {
  return std::visit([](const auto& ref) -> const ObjectMeta& { return ref->metadata; }, object);
}

void Objects::Add(Object object) {
  std::visit([&]<typename R>(R& ref) { static_cast<std::vector<R>&>(lists_).push_back(std::move(ref)); },
             object);
}

void Objects::Reserve(const Object& alike, size_t count) {
  std::visit([&]<typename R>(const R&) { static_cast<std::vector<R>&>(lists_).reserve(count); }, alike);
}

void Objects::ForEach(const std::function<void(const Object&)>& visit, bool with_pods) const {
  const auto visit_all = [&]<typename T>(const std::vector<Ref<T>>& list) {
    if (std::is_same_v<T, Pod> && !with_pods) return;
    for (const auto& object : list) visit(object);
  };
  [&]<typename... T>(const Lists<Ref<T>...>&) { (visit_all(All<T>()), ...); }(lists_);
}

DecodedObject Kind::Decode(document::Value value, Diagnostics& diagnostics, const Pod* before) const {
  const size_t first = diagnostics.size();
  document::Decoding decoding{.root = value, .diagnostics = diagnostics, .fields = ReadSchemas};
  DecodedObject decoded{decode(*this, {value, decoding}, before)};
  decoded.is_from_cluster = MetadataOf(decoded.object).IsFromCluster();
  for (size_t i = first; i < diagnostics.size(); ++i) {
    Diagnostic& found = diagnostics[i];
    const std::string subject = fmt::format("{} {}: ", name, Quote(Mention(MetadataOf(decoded.object).name)));
    found.message.insert(0, subject);
    found.subject_size = subject.size();
    if (found.severity == Severity::kError && decoded.error.empty()) decoded.error = found.message;
  }
  return decoded;
}

std::string Kind::Plural() const {
  const std::string noun = ToLower(name);
  if (noun.ends_with('y')) return noun.substr(0, noun.size() - 1) + "ies";
  return noun + (noun.ends_with('s') ? "es" : "s");
}

const std::vector<Kind>& Kinds() {
  static const std::vector<Kind> kAll = KindsOf(static_cast<const Object*>(nullptr));
  return kAll;
}

const Kind* FindKind(std::string_view name) {
  const std::vector<Kind>& kinds = Kinds();
  const auto found =
      std::ranges::find_if(kinds, [&](const Kind& kind) { return document::IsSameText(kind.name, name); });
  return found != kinds.end() ? &*found : nullptr;
}

const Kind* KindCalled(std::string_view word) {
  const std::string given = ToLower(word.substr(0, word.find('.')));
  for (const Kind& kind : Kinds()) {
    if (given == ToLower(kind.name) || given == kind.Plural() || (given == kind.short_name && !given.empty()))
      return &kind;
  }
  return nullptr;
}

std::span<const KindDescription> OtherKinds() { return kOtherKinds; }

std::string DumpCommand() {
  std::vector<std::string> words;
  for (const Kind& kind : Kinds()) {
    if (kind.topic == Topic::kDevices) continue;
    // Nobody knows `no` and `po`.
    const bool in_full = kind.short_name.empty() || kind.topic == Topic::kCluster;
    words.emplace_back(in_full ? kind.Plural() : kind.short_name);
  }
  // kubectl prints nothing if it is asked for a kind that the cluster lacks, so the cluster names its own.
  constexpr std::string_view kOfDevices =
      R"($(kubectl api-resources --api-group=resource.k8s.io -o name | xargs -I@ printf ,@))";
  return fmt::format("kubectl get {}{} -A -o json --show-managed-fields", Join(words, ","), kOfDevices);
}

const std::string& ReadFields() {
  static const std::string kText = [] {
    std::string text(document::CommonFields());
    for (const Kind& kind : Kinds())
      text +=
          fmt::format("{} apiVersion:apiVersion kind:word !metadata:ObjectMeta {}\n", kind.name, kind.fields);
    return text;
  }();
  return kText;
}

const document::Schemas& ReadSchemas() {
  static const document::Schemas kTable(ReadFields());
  return kTable;
}

}  // namespace schedlab::api
