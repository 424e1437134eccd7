#include <fmt/format.h>

#include "apiserver/validation/json.h"
#include "apiserver/validation/parts.h"
#include "apiserver/validation/validation.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

constexpr std::string_view kScopesWithoutValues =
    "Terminating NotTerminating BestEffort NotBestEffort CrossNamespacePodAffinity";

bool IsKnownScope(std::string_view scope) {
  return document::IsOneOf(scope, kScopesWithoutValues) || scope == "PriorityClass" ||
         scope == "VolumeAttributesClass";
}

bool ScopeCanRestrict(std::string_view scope, std::string_view resource) {
  if (!IsKnownScope(scope) || !IsStandardForQuotas(resource)) return true;
  if (scope == "VolumeAttributesClass")
    return document::IsOneOf(resource, "persistentvolumeclaims requests.storage");
  return resource == api::kPods ||
         (scope != "BestEffort" &&
          document::IsOneOf(resource, "cpu memory limits.cpu limits.memory requests.cpu requests.memory"));
}

void ValidateScopeFits(const api::ResourceQuota& quota, std::string_view scope, const Path& path,
                       const api::Shown& shown, FieldErrors& errors) {
  if (std::ranges::any_of(quota.hard, [&](const auto& hard) { return !ScopeCanRestrict(scope, hard.first); }))
    errors.Invalid(path, shown, "unsupported scope applied to resource");
}

void ValidateNoOpposites(const api::ResourceQuota& quota, const std::vector<std::string>& scopes,
                         const Path& path, FieldErrors& errors) {
  for (const std::string scope : {"BestEffort", "Terminating"}) {
    if (api::Contains(scopes, scope) && api::Contains(scopes, "Not" + scope))
      errors.Invalid(path, quota.scopes, "conflicting scopes");
  }
}

api::Shown ShowScopeSelector(const std::vector<api::Requirement>& selector) {
  std::vector<std::string> parts;
  parts.reserve(selector.size());
  for (const api::Requirement& one : selector) {
    parts.push_back(fmt::format(R"({{"ScopeName":{},"Operator":{},"Values":{}}})", ToJson(one.key),
                                ToJson(one.op), ToJson(one.values)));
  }
  return api::Shown::Verbatim(fmt::format(R"({{"MatchExpressions":[{}]}})", api::Join(parts, ",")));
}

void ValidateScopeOperator(const api::Requirement& scope, const Path& path, FieldErrors& errors) {
  if (document::IsOneOf(scope.key, kScopesWithoutValues) && scope.op != "Exists") {
    errors.Invalid(
        path.Child("operator"), scope.op,
        "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, "
        "ResourceQuotaScopeNotTerminating, ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort "
        "or ResourceQuotaScopeCrossNamespacePodAffinity");
  }
  if (scope.op == "In" || scope.op == "NotIn") {
    if (scope.values.empty()) {
      errors.Required(path.Child("values"),
                      "must be at least one value when `operator` is 'In' or 'NotIn' for scope selector");
    }
  } else if (scope.op != "Exists" && scope.op != "DoesNotExist") {
    errors.Invalid(path.Child("operator"), scope.op, "not a valid selector operator");
  } else if (!scope.values.empty()) {
    errors.Invalid(path.Child("values"), scope.values,
                   "must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector");
  }
}

void ValidateScopeSelector(const api::ResourceQuota& quota, FieldErrors& errors) {
  const Path path("spec.scopeSelector.matchExpressions");
  const api::Shown shown = ShowScopeSelector(quota.scope_selector);
  std::vector<std::string> scopes;
  for (const api::Requirement& scope : quota.scope_selector) {
    if (!IsKnownScope(scope.key)) errors.Invalid(path.Child("scopeName"), scope.key, "unsupported scope");
    if (!api::Contains(scopes, scope.key) && IsKnownScope(scope.key)) {
      ValidateScopeFits(quota, scope.key, path, shown, errors);
      scopes.push_back(scope.key);
    }
    ValidateScopeOperator(scope, path, errors);
  }
  ValidateNoOpposites(quota, scopes, path, errors);
}

}  // namespace

void Validate(const api::ResourceQuota& quota, FieldErrors& errors) {
  ValidateMetadata(quota.metadata, api::CheckDnsSubdomain, errors);
  const Path hard("spec.hard");
  for (const auto& [name, amount] : quota.hard) {
    ValidateResourceName(name, hard.Key(name), errors);
    if (!document::Has(name, "/") && !IsStandardForQuotas(name))
      errors.Invalid(hard.Key(name), name, "must be a standard resource for quota");
    ValidateAmount(name, amount, hard.Key(name), errors);
  }
  const Path scopes("spec.scopes");
  const api::Shown shown(quota.scopes);
  // The server's message has each fault once, however many scopes share it.
  if (!std::ranges::all_of(quota.scopes, IsKnownScope)) errors.Invalid(scopes, shown, "unsupported scope");
  for (const std::string& scope : std::set(quota.scopes.begin(), quota.scopes.end()))
    ValidateScopeFits(quota, scope, scopes, shown, errors);
  ValidateNoOpposites(quota, quota.scopes, scopes, errors);
  ValidateScopeSelector(quota, errors);
}

void ValidateChange(const api::ResourceQuota& now, const api::ResourceQuota& old, FieldErrors& errors) {
  if (std::set(now.scopes.begin(), now.scopes.end()) != std::set(old.scopes.begin(), old.scopes.end()))
    errors.Invalid(Path("spec.scopes"), now.scopes, kImmutable);
}

}  // namespace schedlab::apiserver
