#include "apiserver/admission/pod_security.h"

#include <fmt/format.h>

#include <climits>

#include "api/names.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

constexpr std::string_view kEnforceLabel = "pod-security.kubernetes.io/enforce";
constexpr std::string_view kEnforceVersionLabel = "pod-security.kubernetes.io/enforce-version";
constexpr int kLatestStandard = INT_MAX;

// Of v1.MINOR or `latest`.
std::optional<int> ParseStandardVersion(std::string_view text) {
  if (text == "latest") return kLatestStandard;
  if (!text.starts_with("v1.")) return std::nullopt;
  const std::optional<int> minor = api::ParseWholeNumber<int>(text.substr(3));
  return minor >= 0 && std::to_string(*minor) == text.substr(3) ? minor : std::nullopt;
}

bool HaveSameImages(const api::PodSpec& a, const api::PodSpec& b) {
  const auto image = &api::Container::image;
  return std::ranges::equal(a.containers, b.containers, {}, image, image) &&
         std::ranges::equal(a.init_containers, b.init_containers, {}, image, image);
}

}  // namespace

Verdict ValidatePodSecurity(const store::Store& store, const config::Release& release, const api::Pod& pod,
                            const api::Pod* old) {
  const auto home = store.Find<api::Namespace>({}, pod.metadata.namespace_name);
  const std::string* level = home ? home->metadata.labels.Find(kEnforceLabel) : nullptr;
  if (level == nullptr || *level == "privileged") return std::nullopt;
  if (old != nullptr ? HaveSameImages(*pod.spec, *old->spec) : store::IsPreexisting(pod)) return std::nullopt;

  // A stored label that is not valid counts as the strictest.
  const SecurityStandard standard{
      *level != "baseline",
      ParseStandardVersion(home->metadata.labels.Get(kEnforceVersionLabel)).value_or(kLatestStandard)};
  const std::vector<Objection> violations = ViolationsOf(pod, standard, release);
  if (violations.empty()) return std::nullopt;
  std::vector<std::string> reasons;
  reasons.reserve(violations.size());
  for (const Objection& one : violations) reasons.push_back(one.reason);
  return Forbidden(
      pod.metadata, violations.front().field,
      fmt::format(R"(violates PodSecurity "{}:{}": {})", standard.restricted ? "restricted" : "baseline",
                  standard.minor == kLatestStandard ? "latest" : fmt::format("v1.{}", standard.minor),
                  api::Join(reasons, ", ")));
}

Verdict ValidatePodSecurityLabels(const api::Namespace& object) {
  api::FieldErrors errors;
  const api::Path labels("metadata.labels");
  for (const std::string mode : {"enforce", "audit", "warn"}) {
    const std::string level_key = "pod-security.kubernetes.io/" + mode;
    const std::string version_key = level_key + "-version";
    const std::string* level = object.metadata.labels.Find(level_key);
    if (level != nullptr && !document::IsOneOf(*level, "privileged baseline restricted"))
      errors.Invalid(labels.Key(level_key), *level, "must be one of privileged, baseline, restricted");
    const std::string* version = object.metadata.labels.Find(version_key);
    if (version != nullptr && !ParseStandardVersion(*version))
      errors.Invalid(labels.Key(version_key), *version, R"(must be "latest" or "v1.x")");
  }
  return Invalid(object.metadata, errors);
}

}  // namespace schedlab::apiserver
