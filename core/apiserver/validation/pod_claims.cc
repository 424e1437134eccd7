#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/well_known.h"
#include "apiserver/validation/json.h"
#include "apiserver/validation/parts.h"

namespace schedlab::apiserver {

void ValidatePodClaims(const api::Pod& pod, const Path& path, FieldErrors& errors) {
  const std::vector<api::PodResourceClaim>& claims = pod.spec->resource_claims;
  if (claims.empty()) return;
  if (pod.metadata.annotations.Has(api::kAnnotationMirror)) {
    errors.Forbidden(Path("[]"), "static pods do not support resource claims");
    return errors.PointAt(pod.spec->origin["resourceClaims"]);
  }
  SeenTexts names;
  for (size_t i = 0; i < claims.size(); ++i) {
    const auto& [name, claim, from_template] = claims[i];
    const Path at = path.Index(i);
    if (!name.empty() && names.Repeats(name)) {
      errors.Duplicate(at.Child("name"), name);
    } else {
      ValidateRequiredText(api::CheckDnsLabel, name, at.Child("name"), errors);
    }
    if (claim.has_value() == from_template.has_value()) {
      errors.Invalid(
          at,
          api::Shown::Verbatim(
              fmt::format(R"({{"Name":{},"ResourceClaimName":{},"ResourceClaimTemplateName":{}}})",
                          ToJson(name), ToJson(claim), ToJson(from_template))),
          claim ? "at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified"
                : "must specify one of: `resourceClaimName`, `resourceClaimTemplateName`");
    }
    if (claim) ValidateText(api::CheckDnsSubdomain, *claim, at.Child("resourceClaimName"), errors);
    if (from_template)
      ValidateText(api::CheckDnsSubdomain, *from_template, at.Child("resourceClaimTemplateName"), errors);
  }
}

void ValidateContainerClaims(const api::Container& container, const api::PodSpec& pod, const Path& path,
                             FieldErrors& errors) {
  std::set<std::string_view> declared;
  for (const api::PodResourceClaim& claim : pod.resource_claims) declared.insert(claim.name);
  declared.erase("");
  std::set<std::string_view> whole;
  std::set<std::string_view> in_part;
  std::set<std::string> parts;
  for (size_t i = 0; i < container.claims.size(); ++i) {
    const auto& [name, request] = container.claims[i];
    const Path at = path.Index(i);
    if (name.empty()) {
      errors.Required(at);
      continue;
    }
    if (whole.contains(name)) {
      errors.Duplicate(at, name);
    } else if (request.empty()) {
      if (in_part.contains(name)) errors.Duplicate(at, name);
      whole.insert(name);
    } else {
      ValidateText(api::CheckDnsLabel, request, at.Child("request"), errors);
      if (const auto [key, is_new] = parts.insert(fmt::format("{}/{}", name, request)); !is_new)
        errors.Duplicate(at, *key);
      in_part.insert(name);
    }
    // Each message lists all the names, and only so many are shown.
    if (declared.contains(name) || errors.list().size() > document::kMaxFaultsListed) continue;
    errors.Add(at, "Not found: " + api::Quote(name),
               fmt::format("must be one of the names in pod.spec.resourceClaims{}{}",
                           declared.empty() ? " which is empty" : ": ", fmt::join(declared, ", ")));
  }
}

}  // namespace schedlab::apiserver
