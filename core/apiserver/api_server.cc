#include "apiserver/api_server.h"

#include <fmt/format.h>

#include "api/names.h"
#include "api/well_known.h"
#include "apiserver/admission/plugins.h"
#include "apiserver/admission/webhooks.h"
#include "apiserver/apply/omissions.h"
#include "apiserver/chain.h"
#include "apiserver/device_serving.h"
#include "apiserver/form.h"
#include "apiserver/lifecycle.h"
#include "apiserver/merge.h"
#include "apiserver/validation/written.h"

namespace schedlab::apiserver {
namespace {

using document::Value;
using store::Store;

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

// Most nodes can, which saves a copy of each.
bool CanBeStoredAsItIs(const api::Node& node, const config::Release& release) {
  api::FieldErrors errors;
  if (!HasDefaults(node) || HasDisabledFields(node, release)) return false;
  Validate(node, errors);
  return errors.empty();
}

Value VersionOf(const api::ObjectMeta& object) { return object.origin["metadata"]["resourceVersion"]; }

// Another copy of a pod is a later sight of it, unless it is of the same version.
bool IsEditedExport(const api::ObjectMeta& given, const api::ObjectMeta& stored) {
  if (given.uid != stored.uid || given.origin.IsWrittenLike(stored.origin)) return false;
  return given.kind != "Pod" ||
         (VersionOf(given).exists() && VersionOf(given).IsWrittenLike(VersionOf(stored)));
}

// The server lists these with the other faults of the object.
void AddRefusal(Verdict more, Verdict& refusal) {
  if (!more) return;
  if (refusal)
    more->diagnostics.insert(more->diagnostics.end(), refusal->diagnostics.begin(),
                             refusal->diagnostics.end());
  refusal = std::move(more);
}

// The scheduler's binding is in the store, and not in the pod. So to name that node changes nothing.
void DropBinding(const Store& store, const api::Object& stored, api::Pod& merged) {
  const store::PodState& state = store.pod_states()[*store.IdOf(stored)];
  if (!state.pinned && state.bound() && merged.node_name == store.Get<api::Node>(state.node)->metadata.name)
    merged.node_name.clear();
}

}  // namespace

ApiServer::ApiServer(std::string default_namespace, const config::Release& release, Settings settings)
    : default_namespace_(std::move(default_namespace)), release_(release), settings_(std::move(settings)) {}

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

Response ApiServer::Apply(const Store& store, const api::DecodedObject& given, const Rewrite& rewrite) {
  const api::ObjectMeta& metadata = api::MetadataOf(given.object);
  if (std::holds_alternative<api::Ref<api::Pod>>(given.object) ||
      api::FindKind(metadata.kind)->topic != api::Topic::kDevices)
    return Serve(store, given, rewrite);
  if (Verdict refusal = RefuseUnserved(given, release_, on_cluster_, warned_)) return {std::move(refusal)};
  Response response = Serve(store, given, rewrite);
  WarnOfGates(given, release_, warned_, response.warnings);
  const auto* claim = std::get_if<api::Ref<api::ResourceClaim>>(&response.object);
  if (claim == nullptr || response.refusal || !metadata.IsFromCluster()) return response;
  if (api::ResourceList usage = ExtendedUsage(store, release_, **claim); !usage.empty()) {
    auto charged = std::make_shared<api::ResourceClaim>(**claim);
    charged->extended_usage = std::move(usage);
    response.object = std::move(charged);
  }
  return response;
}

Response ApiServer::Serve(const Store& store, const api::DecodedObject& given, const Rewrite& rewrite) {
  const api::Object& object = given.object;
  if (!std::holds_alternative<api::Ref<api::Pod>>(object)) precedent_ = {};
  const api::ObjectMeta& metadata = api::MetadataOf(object);
  const std::string_view namespace_name = NamespaceOf(metadata);
  const store::Table& table = store.TableOf(object);
  const bool is_stored = metadata.IsFromCluster() && !metadata.name.empty();
  if (on_cluster_ && !is_stored && !given.old_version.empty()) {
    Diagnostics faults = CheckForm(metadata.origin, {given.old_version, metadata.kind}, {}, release_.name);
    if (!faults.empty()) return {Refusal{metadata.name, faults[0].message, faults}};
  }
  const auto known =
      is_stored && given.in_dump ? std::nullopt : table.Find(metadata.kind, namespace_name, metadata.name);
  if (known && (!is_stored || IsEditedExport(metadata, api::MetadataOf(table[*known]))))
    return Update(store, table[*known], object, rewrite);
  api::Ref<api::Namespace> home = MissingHome(store, namespace_name);
  Response response;
  if (is_stored) {
    response.object = std::visit(
        [&](const auto& one) -> api::Object { return AsStored(one, namespace_name, release_); }, object);
  } else if (home && ListsNamespaces(store)) {
    return {NamespaceNotFound(store, metadata, namespace_name)};
  } else {
    response = std::visit([&](const auto& one) { return this->Create(store, one); }, object);
  }
  response.home = std::move(home);
  return response;
}

void ApiServer::VetForm(const api::ObjectMeta& manifest, Value stored, Response& response) const {
  const api::TypeMeta type =
      api::TypeMeta::Of(manifest.origin, {api::FindKind(manifest.kind)->api_version, manifest.kind});
  Diagnostics faults = CheckForm(manifest.origin, type, stored, release_.name);
  if (faults.empty()) return;
  // Helm 3 does not ask the server to be strict.
  const bool is_lax =
      (response.method ? response.method : settings_.apply) == ApplyMethod::kHelm3 &&
      std::ranges::all_of(faults, [](const Diagnostic& one) { return one.code == "unknown-field"; });
  if (on_cluster_ && !is_lax) {
    response.refusal = Refusal{manifest.name, faults[0].message, faults};
  } else {
    response.warnings = AsWarnings(std::move(faults));
  }
}

template <typename T>
Response ApiServer::Create(const Store& store, const api::Ref<T>& given) {
  if constexpr (std::is_same_v<T, api::Node>) {
    if (!on_cluster_ && CanBeStoredAsItIs(*given, release_)) return {.object = given};
  }
  auto object = std::make_shared<T>(*given);
  api::ObjectMeta& metadata = object->metadata;
  metadata.namespace_name = NamespaceOf(given->metadata);
  metadata.last_applied = metadata.origin;
  // The server names a LimitRange even without a prefix.
  if (metadata.name.empty() && (!metadata.generate_name.empty() || std::is_same_v<T, api::LimitRange>))
    metadata.name = GenerateName(store, metadata);
  Response response;
  // A pod like the last one is spared this, where it could only warn.
  if (on_cluster_) VetForm(metadata, {}, response);
  if (response.refusal) return response;
  if constexpr (std::is_same_v<T, api::Pod>) {
    if (FollowPrecedent(*given, *object)) return {.object = api::Ref<T>(std::move(object))};
  }
  // Reading a node has warned of all that could matter to a run.
  if (!on_cluster_ && !std::is_same_v<T, api::Node>) VetForm(metadata, {}, response);
  Verdict& refusal = response.refusal;
  refusal = Admit(store, *object);
  api::FieldErrors errors;
  if constexpr (!OfDevices<T>) ValidateWritten(metadata, on_cluster_, errors);
  AddRefusal(Invalid(metadata, errors), refusal);
  if constexpr (std::is_same_v<T, api::Pod>) {
    // A quota charges each pod on its own.
    if (!refusal && response.warnings.empty() && store.quotas().In(metadata.namespace_name).empty())
      precedent_ = {given, object};
    std::ranges::move(NotesOnWebhooks(*object, metadata, /*is_changed=*/true),
                      std::back_inserter(response.warnings));
  }
  response.object = api::Ref<T>(std::move(object));
  return response;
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
  pod.injection = precedent_.stored->injection;
  pod.metadata.labels = precedent_.stored->metadata.labels;
  pod.metadata.annotations = precedent_.stored->metadata.annotations;
  DropDisabledFields(pod, release_);
  return true;
}

template <typename T>
Verdict ApiServer::Admit(const Store& store, T& object) const {
  const Verdict refusal = RefuseIfTerminating(store, object.metadata);
  return refusal ? refusal : Chain(store, release_, settings_, selectors_).Create(object);
}
template Verdict ApiServer::Admit(const Store&, api::Pod&) const;
template Verdict ApiServer::Admit(const Store&, api::ResourceClaim&) const;
template Verdict ApiServer::Admit(const Store&, api::PersistentVolumeClaim&) const;

Response ApiServer::Patch(const Store& store, const api::Object& stored, Value patch) {
  precedent_ = {};
  const api::ObjectMeta& metadata = api::MetadataOf(stored);
  return Replace(store, stored, MergePatch(metadata, patch, settings_.apply), metadata.last_applied, {});
}

Response ApiServer::Update(const Store& store, const api::Object& stored, const api::Object& given,
                           const Rewrite& rewrite) {
  const api::ObjectMeta& metadata = api::MetadataOf(stored);
  const api::ObjectMeta& manifest = api::MetadataOf(given);
  const bool is_other_version = manifest.IsFromCluster() && VersionOf(manifest).exists() &&
                                !VersionOf(manifest).IsWrittenLike(VersionOf(metadata));
  const Merged merged = is_other_version ? TakeExport(manifest.origin)
                                         : MergeManifest(metadata, manifest.origin, settings_.apply);
  Response vetted{.refusal = merged.refusal, .method = merged.method};
  VetForm(manifest, metadata.origin, vetted);
  if (vetted.refusal) return vetted;
  Response response = Replace(store, stored, merged, manifest.origin, rewrite);
  response.method = merged.method;
  response.warnings = std::move(vetted.warnings);
  const auto* workload = std::get_if<api::Ref<api::Workload>>(&given);
  if (workload != nullptr && merged.is_blind && !response.refusal) {
    if (auto doubt = DoubtOmissions(**workload, *std::get<api::Ref<api::Workload>>(response.object)))
      response.warnings.push_back(*std::move(doubt));
  }
  return response;
}

Response ApiServer::Replace(const Store& store, const api::Object& stored, const Merged& update,
                            Value applied, const Rewrite& rewrite) {
  const api::ObjectMeta& metadata = api::MetadataOf(stored);
  Diagnostics decoding;  // Its warnings were given for the two documents.
  api::DecodedObject merged =
      api::FindKind(metadata.kind)->Decode(*update.tree->documents().begin(), decoding);
  if (!merged.error.empty()) {
    std::erase_if(decoding, [](const Diagnostic& one) { return one.severity != Severity::kError; });
    return {Refusal{metadata.name, merged.error, std::move(decoding)}};
  }
  if (rewrite) merged.object = rewrite(merged.object);
  const auto admit = [&]<typename T>(const api::Ref<T>& old) -> Response {
    auto object = std::make_shared<T>(*std::get<api::Ref<T>>(merged.object));
    object->metadata.last_applied = applied;
    CarryOver(*old, *object);
    if constexpr (std::is_same_v<T, api::Pod>) DropBinding(store, stored, *object);
    Verdict refusal = Chain(store, release_, settings_, selectors_).Update(*object, *old);
    api::FieldErrors errors;
    if constexpr (!OfDevices<T>) ValidateWrittenChange(object->metadata, old->metadata, errors);
    AddRefusal(Invalid(object->metadata, errors), refusal);
    if constexpr (std::is_same_v<T, api::PersistentVolumeClaim>) {
      if (!refusal) refusal = RefuseResize(store, *object, *old);
    }
    return {std::move(refusal), api::Ref<T>(std::move(object))};
  };
  Response response = std::visit(admit, stored);
  if (!response.refusal) Keep(update.tree);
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
