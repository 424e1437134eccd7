#include "apiserver/api_server.h"

#include <fmt/format.h>

#include "api/names.h"
#include "api/well_known.h"
#include "apiserver/admission/plugins.h"
#include "apiserver/chain.h"
#include "apiserver/merge.h"
#include "document/parse.h"

namespace schedlab::apiserver {
namespace {

using document::Value;
using store::Store;

constexpr std::string_view kLastApplied = "kubectl.kubernetes.io/last-applied-configuration";

// Copies it only if it lacks its namespace or, being a namespace, its label, or has more than the release
// stores.
template <typename T>
api::Ref<T> AsStored(const api::Ref<T>& given, std::string_view namespace_name,
                     const config::Release& release) {
  constexpr bool kIsNamespace = std::is_same_v<T, api::Namespace>;
  if (!kIsNamespace && given->metadata.namespace_name == namespace_name &&
      !HasDisabledFields(*given, release))
    return given;
  if (kIsNamespace && given->metadata.labels.Has(api::kLabelNamespaceName)) return given;
  auto copy = std::make_shared<T>(*given);
  copy->metadata.namespace_name = namespace_name;
  DropDisabledFields(*copy, release);
  if constexpr (kIsNamespace) SetDefaults(*copy);
  return copy;
}

// The NamespaceLifecycle plugin.
Verdict RefuseIfTerminating(const Store& store, const api::ObjectMeta& metadata) {
  const auto home = store.Find<api::Namespace>({}, metadata.namespace_name);
  if (!home || !home->metadata.deletion_timestamp) return std::nullopt;
  return Forbidden(metadata, "metadata.namespace",
                   fmt::format("unable to create new content in namespace {} because it is being terminated",
                               metadata.namespace_name));
}

// A namespace that is only named is taken to exist.
api::Ref<api::Namespace> MissingHome(const Store& store, std::string_view name) {
  if (name.empty() || store.TableOf<api::Namespace>().Find({}, {}, name)) return nullptr;
  auto home = std::make_shared<api::Namespace>();
  home->metadata.kind = "Namespace";
  home->metadata.name = name;
  SetDefaults(*home);
  return home;
}

// The scheduler's binding is in the store, and not in the pod. So to name that node changes nothing.
void DropBinding(const Store& store, const api::Object& stored, api::Pod& merged) {
  const store::PodState& state = store.pod_states()[*store.IdOf(stored)];
  if (!state.pinned && state.bound() && merged.node_name == store.Get<api::Node>(state.node)->metadata.name)
    merged.node_name.clear();
}

}  // namespace

ApiServer::ApiServer(std::string default_namespace, const config::Release& release, Settings settings)
    : default_namespace_(std::move(default_namespace)), release_(release), settings_(settings) {}

Store ApiServer::NewStore() {
  Store store;
  // They get documents, for an update to merge with.
  auto tree = std::make_shared<document::Tree>();
  for (const auto& [name, value] : kSystemPriorityClasses) {
    auto object = std::make_shared<api::PriorityClass>();
    object->metadata.kind = "PriorityClass";
    object->metadata.name = name;
    object->value = value;
    object->metadata.origin = tree->Open({}, document::Type::kMap);
    tree->Add("value", document::Type::kNumber, std::to_string(value));
    tree->Close();
    store.Put(std::move(object));
  }
  Keep(std::move(tree));
  return store;
}

Response ApiServer::Apply(const Store& store, const api::Object& object, const Rewrite& rewrite) {
  if (!std::holds_alternative<api::Ref<api::Pod>>(object)) precedent_ = {};
  const api::ObjectMeta& metadata = api::MetadataOf(object);
  const std::string_view namespace_name = NamespaceOf(metadata);
  const store::Table& table = store.TableOf(object);
  Response response;
  if (metadata.IsFromCluster() && !metadata.name.empty()) {
    response.object = std::visit(
        [&](const auto& given) -> api::Object { return AsStored(given, namespace_name, release_); }, object);
  } else if (const auto known = table.Find(metadata.kind, namespace_name, metadata.name)) {
    return Update(store, table[*known], metadata.origin, rewrite);
  } else {
    response = std::visit([&](const auto& given) { return this->Create(store, given); }, object);
  }
  response.home = MissingHome(store, namespace_name);
  return response;
}

template <typename T>
Response ApiServer::Create(const Store& store, const api::Ref<T>& given) {
  auto object = std::make_shared<T>(*given);
  api::ObjectMeta& metadata = object->metadata;
  metadata.namespace_name = NamespaceOf(given->metadata);
  metadata.last_applied = metadata.origin;
  // The server names a LimitRange even without a prefix.
  if (metadata.name.empty() && (!metadata.generate_name.empty() || std::is_same_v<T, api::LimitRange>))
    metadata.name = GenerateName(store, metadata);
  if constexpr (std::is_same_v<T, api::Pod>) {
    if (FollowPrecedent(*given, *object)) return {.object = api::Ref<T>(std::move(object))};
  }
  Verdict refusal = Admit(store, *object);
  if constexpr (std::is_same_v<T, api::Pod>) {
    if (!refusal) precedent_ = {given, object};
  }
  return {std::move(refusal), api::Ref<T>(std::move(object))};
}

// A pod that differs from the last only in its name and its node gets the same spec, if those two are valid.
// This must compare all that admission reads outside the spec.
bool ApiServer::FollowPrecedent(const api::Pod& given, api::Pod& pod) const {
  if (!precedent_.given || given.spec != precedent_.given->spec) return false;
  const api::ObjectMeta& mine = given.metadata;
  const api::ObjectMeta& theirs = precedent_.given->metadata;
  // The claim of an ephemeral volume is named after its pod.
  const auto is_ephemeral = [](const api::Volume& volume) {
    return volume.source.type == api::VolumeSource::Type::kEphemeral;
  };
  if (mine.namespace_name != theirs.namespace_name || mine.generate_name != theirs.generate_name ||
      mine.labels != theirs.labels || mine.annotations != theirs.annotations ||
      mine.owner_references != theirs.owner_references ||
      given.node_name.empty() != precedent_.given->node_name.empty() ||
      std::ranges::any_of(given.spec->volumes, is_ephemeral) ||
      !api::CheckDnsSubdomain(pod.metadata.name).empty() ||
      (!pod.node_name.empty() && !api::CheckDnsSubdomain(pod.node_name).empty())) {
    return false;
  }
  pod.spec = precedent_.stored->spec;
  pod.lost_fields = precedent_.stored->lost_fields;
  pod.metadata.annotations = precedent_.stored->metadata.annotations;
  DropDisabledFields(pod, release_);
  return true;
}

template <typename T>
Verdict ApiServer::Admit(const Store& store, T& object) const {
  const Verdict refusal = RefuseIfTerminating(store, object.metadata);
  return refusal ? refusal : Chain(store, release_, settings_).Create(object);
}
template Verdict ApiServer::Admit(const Store&, api::Pod&) const;
template Verdict ApiServer::Admit(const Store&, api::PersistentVolumeClaim&) const;

Response ApiServer::Patch(const Store& store, const api::Object& stored, Value patch) {
  precedent_ = {};
  return Merge(store, stored, {}, patch, api::MetadataOf(stored).last_applied, {});
}

Response ApiServer::Update(const Store& store, const api::Object& stored, Value applied,
                           const Rewrite& rewrite) {
  const api::ObjectMeta& metadata = api::MetadataOf(stored);
  Value last_applied = metadata.last_applied;
  std::shared_ptr<const document::Tree> annotation;
  if (const std::string* text = metadata.annotations.Find(kLastApplied);
      text != nullptr && !last_applied.exists()) {
    Diagnostics problems;
    annotation = document::Parse({}, *text, problems);
    if (HasErrors(problems)) {
      api::FieldErrors errors;
      errors.Add(api::Path("metadata.annotations").Key(kLastApplied), "Invalid value",
                 "cannot be read, so the object cannot be updated: " + problems.front().message);
      return {Invalid(metadata, errors)};
    }
    if (annotation->documents().size() > 0) last_applied = *annotation->documents().begin();
  }
  return Merge(store, stored, last_applied, applied, applied, rewrite);
}

Response ApiServer::Merge(const Store& store, const api::Object& stored, Value last_applied, Value change,
                          Value applied, const Rewrite& rewrite) {
  const api::ObjectMeta& metadata = api::MetadataOf(stored);
  // What a controller made may have its owner's document as its origin.
  const std::string_view written_kind = metadata.origin["kind"].text();
  const Value live = written_kind.empty() || written_kind == metadata.kind ? metadata.origin : Value();
  auto tree = MergeApplied(metadata.kind, live, last_applied, change);
  Diagnostics decoding;  // Its warnings were given for the two documents.
  api::DecodedObject merged = api::FindKind(metadata.kind)->Decode(*tree->documents().begin(), decoding);
  if (!merged.error.empty()) {
    std::erase_if(decoding, [](const Diagnostic& one) { return one.severity != Severity::kError; });
    return {Refusal{metadata.name, merged.error, std::move(decoding)}};
  }
  if (rewrite) merged.object = rewrite(merged.object);
  const auto update = [&]<typename T>(const api::Ref<T>& old) -> Response {
    auto object = std::make_shared<T>(*std::get<api::Ref<T>>(merged.object));
    object->metadata.last_applied = applied;
    CarryOver(*old, *object);
    if constexpr (std::is_same_v<T, api::Pod>) DropBinding(store, stored, *object);
    Verdict refusal = Chain(store, release_, settings_).Update(*object, *old);
    return {std::move(refusal), api::Ref<T>(std::move(object))};
  };
  Response response = std::visit(update, stored);
  if (!response.refusal) Keep(std::move(tree));
  return response;
}

Verdict ApiServer::Delete(const api::ObjectMeta& stored) {
  precedent_ = {};
  if (stored.kind != "PriorityClass" || FindSystemPriorityClass(stored.name) == nullptr) return std::nullopt;
  return Forbidden({.kind = stored.kind, .name = stored.name}, {},
                   "this is a system priority class and cannot be deleted");
}

// The suffix depends on the prefix and on how often that was used, and so not on other objects.
std::string ApiServer::GenerateName(const Store& store, const api::ObjectMeta& metadata) {
  constexpr size_t kSuffix = 5;
  const std::string prefix = metadata.generate_name.substr(0, 63 - kSuffix);
  const std::string key =
      fmt::format("{1}{0}{2}{0}{3}", '\0', metadata.kind, metadata.namespace_name, prefix);
  while (true) {
    const uint64_t bits = api::StableHash(std::to_string(generated_[key]++) + key);
    std::string name = prefix + api::NameSuffix(bits, kSuffix);
    if (store.Find(metadata.kind, metadata.namespace_name, name) == nullptr) return name;
  }
}

std::string_view ApiServer::NamespaceOf(const api::ObjectMeta& metadata) const {
  const bool unnamed = metadata.namespace_name.empty() && api::FindKind(metadata.kind)->namespaced;
  return unnamed ? default_namespace_ : metadata.namespace_name;
}

}  // namespace schedlab::apiserver
