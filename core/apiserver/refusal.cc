#include "apiserver/refusal.h"

#include <fmt/format.h>

#include <array>
#include <set>

#include "api/forms.h"
#include "api/object.h"
#include "apiserver/validation/common.h"
#include "document/scalar_range.h"

namespace schedlab::apiserver {
namespace {

// The start of a path that the server reports, and where a manifest has that field.
constexpr auto kWrittenAt = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"metadata.taints", "spec.taints"},
    {"scheduling.tolerations.tolerations", "scheduling.tolerations"},
    {"overhead.limits", "overhead.podFixed"},
    {"spec.overhead.limits", "spec.overhead"},
    {"spec.resources[storage]", "spec.resources.requests.storage"},
    {"spec.resources.containers", "spec.containers"},
    {"spec.attachedRequired", "spec.attachRequired"},
    {"spec.clusterIPs[0]", "spec.clusterIP"},
    {"spec.clusterIPs", "spec.clusterIP"},
    {"spec.LoadBalancer", "spec.loadBalancer"},
    {"spec.template.annotations", "spec.template.metadata.annotations"},
    {"volumeMode", "spec.volumeMode"},
    {"nodeAffinity", "spec.nodeAffinity"},
});

std::string WrittenAt(std::string field) {
  for (const auto& [reported, written] : kWrittenAt) {
    if (field.starts_with(reported)) return field.replace(0, reported.size(), written);
  }
  return field;
}

// ".apps", or nothing for the core group.
std::string GroupSuffix(std::string_view kind) {
  const std::string_view version = api::FindKind(kind)->api_version;
  const size_t slash = version.find('/');
  return slash == std::string_view::npos ? "" : fmt::format(".{}", version.substr(0, slash));
}

// priorityclasses.scheduling.k8s.io "high"
std::string ResourceAndName(const api::ObjectMeta& object) {
  return fmt::format("{}{} {}", api::FindKind(object.kind)->Plural(), GroupSuffix(object.kind),
                     api::Quote(object.name));
}

void PointAtOrigin(const api::FieldError& error, Diagnostic& diagnostic) {
  if (!error.origin.exists()) return;
  diagnostic.position = error.origin.position();
  if (error.end == 0) return;
  const auto [start, end] = document::RangeInScalar(error.origin, error.begin, error.end);
  // The server's further lines only draw that place.
  diagnostic.message.resize(std::min(diagnostic.message.size(), diagnostic.message.find('\n')));
  if (end.line == start.line && end.column == start.column) return;
  diagnostic.position = start;
  diagnostic.end_line = end.line;
  diagnostic.end_column = end.column;
}

// Each cause is a field and a text. `errors` are what they were made from, if anything.
Verdict Refuse(const api::ObjectMeta& object, const std::string& code, const std::string& subject,
               const std::vector<Objection>& causes, std::span<const api::FieldError> errors = {}) {
  Refusal refusal;
  refusal.name = object.name;
  std::set<std::string_view> seen;
  std::vector<std::string> reasons;
  for (size_t i = 0; i < causes.size(); ++i) {
    const auto& [field, reason] = causes[i];
    if (!seen.insert(reason).second) continue;
    reasons.push_back(reason);
    if (reasons.size() > document::kMaxFaultsListed) continue;
    refusal.diagnostics.push_back(object.Diagnose(
        Severity::kError, code, fmt::format("{} is {}: {}", subject, code, reason), WrittenAt(field)));
    refusal.diagnostics.back().field = field;
    refusal.diagnostics.back().subject_size = subject.size();
    if (!errors.empty()) PointAtOrigin(errors[i], refusal.diagnostics.back());
  }
  if (reasons.size() > document::kMaxFaultsListed)
    refusal.diagnostics.back().message += " (further faults of this object are not listed)";
  const std::string all = api::Join(reasons, ", ");
  refusal.message = api::WithoutAddresses(
      fmt::format("{} is {}: {}", subject, code, reasons.size() > 1 ? fmt::format("[{}]", all) : all));
  return refusal;
}

}  // namespace

Verdict Invalid(const api::ObjectMeta& object, const api::FieldErrors& errors) {
  if (errors.empty()) return std::nullopt;
  std::vector<Objection> causes;
  for (const api::FieldError& error : errors.list()) causes.push_back({error.field, error.ToString()});
  return Refuse(object, "invalid",
                fmt::format("{}{} {}", object.kind, GroupSuffix(object.kind), api::Quote(object.name)),
                causes, errors.list());
}

Verdict Forbidden(const api::ObjectMeta& object, const std::vector<Objection>& objections) {
  if (objections.empty()) return std::nullopt;
  return Refuse(object, "forbidden", ResourceAndName(object), objections);
}

Verdict Forbidden(const api::ObjectMeta& object, std::string field, std::string reason) {
  return Forbidden(object, {Objection{std::move(field), std::move(reason)}});
}

Refusal NotFound(const api::ObjectMeta& object) {
  const std::string message = api::WithoutAddresses(ResourceAndName(object)) + " not found";
  return {object.name, message, {object.Diagnose(Severity::kError, "not-found", message)}};
}

}  // namespace schedlab::apiserver
