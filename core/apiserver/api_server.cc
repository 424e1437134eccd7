#include "apiserver/api_server.h"

#include <fmt/format.h>

#include <utility>

#include "api/stable_hash.h"
#include "api/well_known.h"
#include "apiserver/carry_over.h"
#include "apiserver/merge.h"
#include "apiserver/system_priority_classes.h"
#include "document/parse.h"

namespace schedlab::apiserver {
namespace {

using document::Value;

constexpr std::string_view kLastApplied = "kubectl.kubernetes.io/last-applied-configuration";

size_t HashOf(std::string_view kind, std::string_view namespace_name, std::string_view name) {
  return api::Hash(name, api::Hash(namespace_name, kind.size()));
}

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

}  // namespace

ApiServer::ApiServer(std::string default_namespace, const config::Release& release)
    : default_namespace_(std::move(default_namespace)), chain_(release) {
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
    Store(std::move(object), {});
  }
  trees_.push_back(std::move(tree));
}

void ApiServer::Reserve(size_t objects) {
  index_.Reserve(entries_.size() + objects);
  entries_.reserve(entries_.size() + objects);
}

Verdict ApiServer::Apply(const api::Object& object) {
  last_replaced_ = {};
  return std::visit([this](const auto& given) { return this->ApplyAs(given); }, object);
}

template <typename T>
Verdict ApiServer::ApplyAs(const api::Ref<T>& given) {
  const api::ObjectMeta& metadata = given->metadata;
  const std::string_view namespace_name = NamespaceOf(metadata);
  if (!metadata.uid.empty() && !metadata.name.empty()) {
    const std::optional<api::Object> old = Store(AsStored(given, namespace_name, release()), {});
    if (old && !api::MetadataOf(*old).uid.empty()) last_replaced_ = api::MetadataOf(*old).origin;
    return std::nullopt;
  }
  if (const auto known = EntryOf(metadata.kind, namespace_name, metadata.name))
    return Update<T>(*known, metadata.origin);

  auto object = std::make_shared<T>(*given);
  object->metadata.namespace_name = namespace_name;
  // The server names a LimitRange even without a prefix.
  if (metadata.name.empty() && (!metadata.generate_name.empty() || std::is_same_v<T, api::LimitRange>)) {
    object->metadata.name = GenerateName(object->metadata);
  }
  bool admitted = false;
  if constexpr (std::is_same_v<T, api::Pod>) admitted = FollowPrecedent(*given, *object);
  if (Verdict refusal = admitted ? std::nullopt : Create(*object)) return refusal;
  Store(api::Ref<T>(object), metadata.origin);
  if constexpr (std::is_same_v<T, api::Pod>) precedent_ = {given, std::move(object)};
  return std::nullopt;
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
  DropDisabledFields(pod, release());
  return true;
}

template <typename T>
Verdict ApiServer::Create(T& object) const {
  // The NamespaceLifecycle plugin.
  const auto home = terminating_.find(object.metadata.namespace_name);
  if (home != terminating_.end() && home->second) {
    return Forbidden(
        object.metadata, "metadata.namespace",
        fmt::format("unable to create new content in namespace {} because it is being terminated",
                    home->first));
  }
  return chain_.Create(object);
}

Verdict ApiServer::DryRun(api::Pod& pod) const { return Create(pod); }

Verdict ApiServer::DryRun(api::PersistentVolumeClaim& claim) const { return Create(claim); }

Verdict ApiServer::Patch(const api::ObjectMeta& stored, Value patch) {
  const auto known = EntryOf(stored.kind, stored.namespace_name, stored.name);
  if (!known) return NotFound(stored);
  const Entry entry = entries_[*known];
  return std::visit(
      [&]<typename T>(const api::Ref<T>&) { return Merge<T>(*known, {}, patch, entry.last_applied); },
      *entry.object);
}

template <typename T>
Verdict ApiServer::Update(size_t entry, Value applied) {
  const api::ObjectMeta& metadata = api::MetadataOf(*entries_[entry].object);
  Value last_applied = entries_[entry].last_applied;
  std::shared_ptr<const document::Tree> annotation;
  if (const std::string* text = metadata.annotations.Find(kLastApplied);
      text != nullptr && !last_applied.exists()) {
    Diagnostics problems;
    annotation = document::Parse({}, *text, problems);
    if (HasErrors(problems)) {
      api::FieldErrors errors;
      errors.Add(api::Path("metadata.annotations").Key(kLastApplied), "Invalid value",
                 "cannot be read, so the object cannot be updated: " + problems.front().message);
      return Invalid(metadata, errors);
    }
    if (annotation->documents().size() > 0) last_applied = *annotation->documents().begin();
  }
  return Merge<T>(entry, last_applied, applied, applied);
}

// `applied` is what the next update takes as the last applied.
template <typename T>
Verdict ApiServer::Merge(size_t entry, Value last_applied, Value change, Value applied) {
  const api::Ref<T> old = std::get<api::Ref<T>>(*entries_[entry].object);
  const api::ObjectMeta& metadata = old->metadata;
  auto tree = MergeApplied(metadata.kind, metadata.origin, last_applied, change);
  Diagnostics decoding;  // Its warnings were given for the two documents.
  const api::DecodedObject merged =
      api::FindKind(metadata.kind)->Decode(*tree->documents().begin(), decoding);
  if (!merged.error.empty()) {
    std::erase_if(decoding, [](const Diagnostic& one) { return one.severity != Severity::kError; });
    return Refusal{metadata.name, merged.error, std::move(decoding)};
  }
  auto object = std::make_shared<T>(*std::get<api::Ref<T>>(merged.object));
  CarryOver(*old, *object);
  if (Verdict refusal = chain_.Update(*object, *old)) return refusal;
  trees_.push_back(std::move(tree));
  Store(api::Ref<T>(std::move(object)), applied);
  return std::nullopt;
}

std::optional<api::Object> ApiServer::Store(api::Object object, Value last_applied) {
  const api::ObjectMeta& metadata = api::MetadataOf(object);
  if (std::holds_alternative<api::Ref<api::Namespace>>(object)) {
    terminating_[metadata.name] = metadata.deletion_timestamp.has_value();
  } else if (!metadata.namespace_name.empty() && !terminating_.contains(metadata.namespace_name)) {
    auto home = std::make_shared<api::Namespace>();
    home->metadata.kind = "Namespace";
    home->metadata.name = metadata.namespace_name;
    SetDefaults(*home);
    Store(std::move(home), {});
  }
  if (!std::holds_alternative<api::Ref<api::Pod>>(object)) precedent_ = {};
  chain_.Watch(object);
  last_stored_ = EntryOf(metadata.kind, metadata.namespace_name, metadata.name).value_or(entries_.size());
  if (last_stored_ == entries_.size()) {
    index_.Add(HashOf(metadata.kind, metadata.namespace_name, metadata.name), last_stored_);
    entries_.emplace_back();
  }
  return std::exchange(entries_[last_stored_], {std::move(object), last_applied}).object;
}

Verdict ApiServer::Delete(const api::Kind& kind, std::string_view namespace_name, std::string_view name) {
  api::ObjectMeta wanted;
  wanted.kind = kind.name;
  wanted.name = name;
  if (kind.namespaced) wanted.namespace_name = namespace_name;
  const auto known = EntryOf(kind.name, NamespaceOf(wanted), name);
  if (!known) return NotFound(wanted);
  if (kind.name == "PriorityClass" && FindSystemPriorityClass(name) != nullptr) {
    return Forbidden(wanted, {}, "this is a system priority class and cannot be deleted");
  }
  if (kind.name == "Namespace") terminating_.erase(wanted.name);
  std::optional<api::Object>& object = entries_[*known].object;
  chain_.Forget(*object);
  object.reset();
  precedent_ = {};
  return std::nullopt;
}

// The suffix depends on the prefix and on how often that was used, and so not on other objects.
std::string ApiServer::GenerateName(const api::ObjectMeta& metadata) {
  constexpr size_t kSuffix = 5;
  const std::string prefix = metadata.generate_name.substr(0, 63 - kSuffix);
  const std::string key =
      fmt::format("{1}{0}{2}{0}{3}", '\0', metadata.kind, metadata.namespace_name, prefix);
  while (true) {
    const uint64_t bits = api::StableHash(std::to_string(generated_[key]++) + key);
    std::string name = prefix + api::NameSuffix(bits, kSuffix);
    if (Find(metadata.kind, metadata.namespace_name, name) == nullptr) return name;
  }
}

const api::Object* ApiServer::Find(std::string_view kind, std::string_view namespace_name,
                                   std::string_view name) const {
  const auto known = EntryOf(kind, namespace_name, name);
  return known ? &*entries_[*known].object : nullptr;
}

std::optional<uint32_t> ApiServer::EntryOf(std::string_view kind, std::string_view namespace_name,
                                           std::string_view name) const {
  return index_.Find(HashOf(kind, namespace_name, name), [&](uint32_t entry) {
    if (!entries_[entry].object) return false;
    const api::ObjectMeta& metadata = api::MetadataOf(*entries_[entry].object);
    return metadata.name == name && metadata.namespace_name == namespace_name && metadata.kind == kind;
  });
}

std::string_view ApiServer::NamespaceOf(const api::ObjectMeta& metadata) const {
  const bool unnamed = metadata.namespace_name.empty() && api::FindKind(metadata.kind)->namespaced;
  return unnamed ? default_namespace_ : metadata.namespace_name;
}

api::Objects ApiServer::Objects() const {
  api::Objects objects;
  for (const Entry& entry : entries_) {
    if (entry.object) objects.Add(*entry.object);
  }
  return objects;
}

}  // namespace schedlab::apiserver
