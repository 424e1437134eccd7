#include <fmt/format.h>

#include "apiserver/validation/json.h"
#include "apiserver/validation/parts.h"
#include "apiserver/validation/validation.h"

namespace schedlab::apiserver {
namespace {

using api::PodSpec;
using document::Type;
using document::Value;

constexpr std::string_view kUpdatable =
    "pod updates may not change fields other than `spec.containers[*].image`,"
    "`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to "
    "existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was "
    "previously negative)";

// Fixed fields that are not decoded. A change to one still costs the pod the rest of its update.
constexpr auto kFixedInContainer = std::to_array<std::string_view>(
    {"command", "args", "workingDir", "env", "envFrom", "volumeMounts", "livenessProbe", "readinessProbe",
     "startupProbe", "lifecycle", "securityContext"});
constexpr auto kFixedInSpec =
    std::to_array<std::string_view>({"dnsPolicy", "serviceAccountName", "securityContext", "hostAliases"});

// A scalar that only one side has may be a default that was spelled out, so it does not count.
bool SurelyDiffer(Value a, Value b) {
  if (a.is_null() || b.is_null()) return a.size() != b.size();
  if (a.type() == Type::kList) {
    return !std::equal(a.begin(), a.end(), b.begin(), b.end(),
                       [](Value x, Value y) { return !SurelyDiffer(x, y); });
  }
  if (a.type() != Type::kMap) return a.type() == Type::kString && a.text() != b.text();
  const auto has_change = [](Value from, Value to) {
    return std::any_of(from.begin(), from.end(), [&](Value one) { return SurelyDiffer(one, to[one.key()]); });
  };
  return has_change(a, b) ||
         std::any_of(b.begin(), b.end(), [&](Value one) { return !a[one.key()].exists() && one.size() > 0; });
}

bool UndecodedFieldsChanged(Value now, Value old) {
  if (!now.exists() || !old.exists()) return false;
  const auto same_in = [](const auto& keys, Value a, Value b) {
    return std::ranges::none_of(keys, [&](std::string_view key) { return SurelyDiffer(a[key], b[key]); });
  };
  const auto same_containers = [&](Value a, Value b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [&](Value x, Value y) { return same_in(kFixedInContainer, x, y); });
  };
  const auto restart_policy = [](Value spec) {
    return spec["restartPolicy"].is_null() ? "Always" : spec["restartPolicy"].text();
  };
  return restart_policy(now) != restart_policy(old) || !same_in(kFixedInSpec, now, old) ||
         !same_containers(now["containers"], old["containers"]) ||
         !same_containers(now["initContainers"], old["initContainers"]);
}

// Undoes changes of image. False if the lists cannot be compared.
bool RestoreImages(std::vector<api::Container>& now, const std::vector<api::Container>& old, const Path& path,
                   FieldErrors& errors) {
  if (now.size() != old.size()) {
    errors.Forbidden(path, "pod updates may not add or remove containers");
    return false;
  }
  for (size_t i = 0; i < now.size(); ++i) now[i].image = old[i].image;
  return true;
}

void ValidateTolerationsKept(const PodSpec& now, const PodSpec& old, FieldErrors& errors) {
  const auto is_kept = [&](api::Toleration wanted) {
    return std::ranges::any_of(now.tolerations, [&](const api::Toleration& one) {
      wanted.toleration_seconds = one.toleration_seconds;
      return wanted == one;
    });
  };
  if (!std::ranges::all_of(old.tolerations, is_kept)) {
    errors.Forbidden(Path("spec.tolerations"),
                     "existing toleration can not be modified except its tolerationSeconds");
  }
}

void ValidateNoNewGates(const PodSpec& now, const PodSpec& old, FieldErrors& errors) {
  for (size_t i = 0; i < now.scheduling_gates.size(); ++i) {
    if (api::Contains(old.scheduling_gates, now.scheduling_gates[i])) continue;
    errors.Forbidden(Path("spec.schedulingGates").Index(i).Child("name"),
                     fmt::format("only deletion is allowed, but found new scheduling gate '{}'",
                                 now.scheduling_gates[i].name));
  }
}

bool Extends(const api::NodeSelectorTerm& now, const api::NodeSelectorTerm& old) {
  const auto starts_with = [](const auto& list, const auto& start) {
    return std::ranges::mismatch(list, start).in2 == start.end();
  };
  return old.empty() ? now.empty()
                     : starts_with(now.match_expressions, old.match_expressions) &&
                           starts_with(now.match_fields, old.match_fields);
}

// A gated pod's choice of nodes may be narrowed.
void ValidateOnlyNarrowed(const PodSpec& now, const PodSpec& old, FieldErrors& errors) {
  if (!std::ranges::includes(now.node_selector, old.node_selector)) {
    errors.Invalid(Path("spec.nodeSelector"), AsJson(now.node_selector),
                   "only additions to spec.nodeSelector are allowed (no mutations or deletions)");
  }
  const auto old_terms = old.node_affinity.required.value_or(api::NodeSelector{}).terms;
  const auto terms = now.node_affinity.required.value_or(api::NodeSelector{}).terms;
  const Path affinity("spec.affinity.nodeAffinity");
  const Path required = affinity.Child(kRequiredTerms);
  const Path path = required.Child("nodeSelectorTerms");
  if (!old_terms.empty() && terms.size() != old_terms.size()) {
    errors.Invalid(path, AsJson(terms),
                   "no additions/deletions to non-empty NodeSelectorTerms list are allowed");
    return;
  }
  for (size_t i = 0; i < old_terms.size(); ++i) {
    if (Extends(terms[i], old_terms[i])) continue;
    errors.Invalid(path.Index(i), AsJson(terms[i]), "only additions are allowed (no mutations or deletions)");
  }
}

}  // namespace

void ValidateChange(const api::Pod& now, const api::Pod& old, FieldErrors& errors) {
  const PodSpec& before = *old.spec;
  PodSpec rest = *now.spec;  // With each change that may be allowed undone.
  if (!RestoreImages(rest.containers, before.containers, Path("spec.containers"), errors) ||
      !RestoreImages(rest.init_containers, before.init_containers, Path("spec.initContainers"), errors)) {
    return;
  }
  ValidateTolerationsKept(rest, before, errors);
  rest.tolerations = before.tolerations;
  rest.active_deadline_seconds = before.active_deadline_seconds;
  ValidateNoNewGates(rest, before, errors);
  rest.scheduling_gates = before.scheduling_gates;
  if (!before.scheduling_gates.empty()) {
    ValidateOnlyNarrowed(rest, before, errors);
    rest.node_selector = before.node_selector;
    rest.node_affinity = before.node_affinity;
  }
  if (rest != before || now.node_name != old.node_name ||
      UndecodedFieldsChanged(now.metadata.origin["spec"], old.metadata.origin["spec"])) {
    errors.Forbidden(Path("spec"), kUpdatable);
  }
}

}  // namespace schedlab::apiserver
