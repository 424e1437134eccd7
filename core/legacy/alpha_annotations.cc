#include "legacy/legacy.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "api/forms.h"
#include "apiserver/validation/validation.h"
#include "document/parse.h"
#include "legacy/policy_parts.h"

namespace schedlab::legacy {
namespace {

using document::Field;

constexpr std::string_view kAffinity = "scheduler.alpha.kubernetes.io/affinity";
constexpr std::string_view kTolerations = "scheduler.alpha.kubernetes.io/tolerations";
constexpr std::string_view kTaints = "scheduler.alpha.kubernetes.io/taints";
constexpr const char* kAnnotationCode = "alpha-annotation";

constexpr auto kKeys = std::to_array<std::string_view>({"nodeAffinity",
                                                        "podAffinity",
                                                        "podAntiAffinity",
                                                        "requiredDuringSchedulingIgnoredDuringExecution",
                                                        "preferredDuringSchedulingIgnoredDuringExecution",
                                                        "nodeSelectorTerms",
                                                        "preference",
                                                        "weight",
                                                        "podAffinityTerm",
                                                        "labelSelector",
                                                        "namespaces",
                                                        "topologyKey",
                                                        "matchLabels",
                                                        "matchExpressions",
                                                        "key",
                                                        "operator",
                                                        "value",
                                                        "values",
                                                        "effect",
                                                        "tolerationSeconds"});

document::Value CopyInUsualSpelling(document::Value value, document::Tree& out) {
  const std::string_view key = InUsualSpelling(value.key(), kKeys);
  if (value.type() < document::Type::kList || key == "matchLabels") return out.Copy(key, value);
  const document::Value copy = out.OpenLike(key, value);
  for (const document::Value child : value) CopyInUsualSpelling(child, out);
  out.Close();
  return copy;
}

struct Affinity {
  api::NodeAffinity node;
  api::PodAffinity pod;
  api::PodAffinity pod_anti;
};

// Here an empty list of namespaces stands for all, and only a missing one for the pod's own.
void WidenNamespaces(document::Value written, api::PodAffinity& rules) {
  const auto widen = [](document::Value term, api::PodAffinityTerm& out) {
    if (term["namespaces"].type() == document::Type::kList && out.namespaces.empty() &&
        !out.namespace_selector)
      out.namespace_selector.emplace();
  };
  auto required = written["requiredDuringSchedulingIgnoredDuringExecution"].begin();
  for (api::PodAffinityTerm& term : rules.required) {
    widen(*required, term);
    ++required;
  }
  auto preferred = written["preferredDuringSchedulingIgnoredDuringExecution"].begin();
  for (api::WeightedPodAffinityTerm& weighted : rules.preferred) {
    widen((*preferred)["podAffinityTerm"], weighted.term);
    ++preferred;
  }
}

void Decode(Field field, Affinity& out) {
  field.Read({{"nodeAffinity", out.node}, {"podAffinity", out.pod}, {"podAntiAffinity", out.pod_anti}});
  WidenNamespaces(field.value()["podAffinity"], out.pod);
  WidenNamespaces(field.value()["podAntiAffinity"], out.pod_anti);
}

Diagnostic Diagnose(const api::ObjectMeta& metadata, std::string_view key, Severity severity,
                    std::string_view problem) {
  const std::string field = fmt::format("metadata.annotations[{}]", key);
  return metadata.Diagnose(
      severity, kAnnotationCode,
      fmt::format("{} {}: {}: {}", metadata.kind, api::Quote(api::Mention(metadata.name)), field, problem),
      field);
}

// An empty T if the annotation is absent or, with an error, unreadable.
template <typename T>
T Read(const api::ObjectMeta& metadata, std::string_view key, Diagnostics& diagnostics) {
  T value{};
  const std::string* text = metadata.annotations.Find(key);
  if (text == nullptr) return value;
  Diagnostics found;
  const auto tree =
      document::Parse({}, text->substr(std::min(text->size(), text->find_first_not_of(" \t\r\n"))), found);
  for (const document::Value written : tree->documents()) {
    document::Tree spelled;
    const document::Value root = CopyInUsualSpelling(written, spelled);
    document::Decoding decoding{.root = root, .diagnostics = found};
    value = T{};
    Decode(Field(root, decoding), value);
  }
  for (const Diagnostic& one : found)
    diagnostics.push_back(Diagnose(metadata, key, one.severity, one.message));
  return HasErrors(found) ? T{} : value;
}

// What the API server would refuse in a field is still scheduled by, as the scheduler of the time got it.
template <typename T>
void WarnIfInvalid(const T& before, const T& after, Diagnostics& diagnostics) {
  api::FieldErrors known;
  api::FieldErrors errors;
  apiserver::Validate(before, known);
  apiserver::Validate(after, errors);
  for (const api::FieldError& error : errors.list()) {
    if (std::ranges::find(known.list(), error.field, &api::FieldError::field) != known.list().end()) continue;
    const std::string_view key = std::is_same_v<T, api::Node>                  ? kTaints
                                 : error.field.starts_with("spec.tolerations") ? kTolerations
                                                                               : kAffinity;
    diagnostics.push_back(
        Diagnose(after.metadata, key, Severity::kWarning,
                 "it is used as written, but would be refused as a field: " + error.ToString()));
  }
}

api::Ref<api::Pod> WithAnnotations(const api::Ref<api::Pod>& pod, Diagnostics& diagnostics) {
  const api::ObjectMeta& metadata = pod->metadata;
  if (!metadata.annotations.Has(kAffinity) && !metadata.annotations.Has(kTolerations)) return pod;
  auto spec = std::make_shared<api::PodSpec>(*pod->spec);
  const auto affinity = Read<Affinity>(metadata, kAffinity, diagnostics);
  if (spec->node_affinity == api::NodeAffinity()) spec->node_affinity = affinity.node;
  if (spec->pod_affinity == api::PodAffinity()) spec->pod_affinity = affinity.pod;
  if (spec->pod_anti_affinity == api::PodAffinity()) spec->pod_anti_affinity = affinity.pod_anti;
  for (auto& toleration : Read<std::vector<api::Toleration>>(metadata, kTolerations, diagnostics)) {
    if (!api::Contains(spec->tolerations, toleration)) spec->tolerations.push_back(std::move(toleration));
  }
  auto copy = std::make_shared<api::Pod>(*pod);
  copy->spec = std::move(spec);
  WarnIfInvalid(*pod, *copy, diagnostics);
  return copy;
}

api::Ref<api::Node> WithAnnotations(const api::Ref<api::Node>& node, Diagnostics& diagnostics) {
  if (!node->metadata.annotations.Has(kTaints)) return node;
  auto copy = std::make_shared<api::Node>(*node);
  for (auto& taint : Read<std::vector<api::Taint>>(node->metadata, kTaints, diagnostics)) {
    if (!api::Contains(copy->taints, taint)) copy->taints.push_back(std::move(taint));
  }
  WarnIfInvalid(*node, *copy, diagnostics);
  return copy;
}

api::Ref<api::Workload> WithAnnotations(const api::Ref<api::Workload>& workload, Diagnostics& diagnostics) {
  auto copy = std::make_shared<api::Workload>(*workload);
  copy->pod_template = WithAnnotations(workload->pod_template, diagnostics);
  return copy;
}

template <typename T>
api::Ref<T> WithAnnotations(const api::Ref<T>& other, Diagnostics&) {
  return other;
}

template <typename T>
void Warn(const std::vector<api::Ref<T>>& objects, std::string_view key, std::string_view field,
          Diagnostics& diagnostics) {
  const auto has = [&](const api::Ref<T>& object) { return object->metadata.annotations.Has(key); };
  const auto first = std::ranges::find_if(objects, has);
  if (first == objects.end()) return;
  const auto others = std::ranges::count_if(objects, has) - 1;
  diagnostics.push_back(
      Diagnose((*first)->metadata, key, Severity::kWarning,
               fmt::format("Kubernetes now ignores this annotation{}; move it to {} or, to have it read, {}",
                           others > 0 ? fmt::format(", here and on {} more", others) : "", field,
                           config::kLegacySwitch)));
}

}  // namespace

api::Object WithAlphaAnnotations(const api::Object& object, Diagnostics& diagnostics) {
  return std::visit([&](const auto& ref) -> api::Object { return WithAnnotations(ref, diagnostics); },
                    object);
}

void WarnOfAlphaAnnotations(const api::Objects& objects, Diagnostics& diagnostics) {
  std::vector<api::Ref<api::Pod>> pods = objects.All<api::Pod>();
  for (const auto& workload : objects.All<api::Workload>()) pods.push_back(workload->pod_template);
  Warn(pods, kAffinity, "spec.affinity", diagnostics);
  Warn(pods, kTolerations, "spec.tolerations", diagnostics);
  Warn(objects.All<api::Node>(), kTaints, "spec.taints", diagnostics);
}

}  // namespace schedlab::legacy
