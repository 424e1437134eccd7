#include "apiserver/device_serving.h"

#include <fmt/format.h>

#include "apiserver/device_fields.h"
#include "apiserver/form.h"
#include "config/behaviours.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using config::Behaviour;

// Empty if the release serves the kind.
std::string_view MissingGate(const api::Object& object, const config::Release& release) {
  if (!release.Has(Behaviour::kDynamicResources)) return "DynamicResourceAllocation";
  if (!std::holds_alternative<api::Ref<api::DeviceTaintRule>>(object) ||
      release.Has(Behaviour::kDeviceTaintRules))
    return {};
  // Rules got a gate of their own as they lost their selectors.
  return release.Has(Behaviour::kDeviceTaintLimits) ? "DRADeviceTaintRules" : "DRADeviceTaints";
}

void WarnOfVersion(const api::DecodedObject& given, const config::Release& release, Diagnostics& warnings) {
  const api::ObjectMeta& metadata = api::MetadataOf(given.object);
  Diagnostics faults = CheckForm(metadata.origin, {given.old_version, metadata.kind}, {}, release.name);
  if (!faults.empty()) {
    warnings.push_back(AsWarnings(std::move(faults)).front());
  } else if (api::FindKind(metadata.kind)->api_version == api::kResourceApiVersion) {
    warnings.push_back(metadata.Diagnose(
        Severity::kWarning, "api-version",
        fmt::format(
            "Kubernetes {} serves {} only where --runtime-config turns it on; here and in any other object, "
            "it is read as if converted to {}",
            release.name, given.old_version, api::kResourceApiVersion),
        "apiVersion"));
  }
}

}  // namespace

Verdict RefuseUnserved(const api::DecodedObject& given, const config::Release& release, bool on_cluster,
                       std::set<std::string>& warned) {
  const std::string gate(MissingGate(given.object, release));
  if (gate.empty()) return std::nullopt;
  const api::ObjectMeta& metadata = api::MetadataOf(given.object);
  Refusal refusal{metadata.name, fmt::format("Kubernetes {} serves no {}, since the feature gate {} is off",
                                             release.name, metadata.kind, gate)};
  const std::string said = "kinds of " + gate;
  if (on_cluster && !metadata.IsFromCluster() && !warned.contains(said)) {
    refusal.diagnostics = {metadata.Diagnose(Severity::kError, "api-version", refusal.message, "apiVersion")};
  } else if (warned.insert(said).second) {
    refusal.diagnostics = {metadata.Diagnose(Severity::kWarning, "api-version",
                                             refusal.message + "; all that needs that gate is left out",
                                             "apiVersion")};
  }
  return refusal;
}

void WarnOfGates(const api::DecodedObject& given, const config::Release& release,
                 std::set<std::string>& warned, Diagnostics& warnings) {
  const api::ObjectMeta& metadata = api::MetadataOf(given.object);
  if (!given.old_version.empty() && !metadata.IsFromCluster() &&
      document::IsOneOf(given.old_version, api::FindKind(metadata.kind)->beta_versions) &&
      warned.emplace(given.old_version).second)
    WarnOfVersion(given, release, warnings);
  for (const auto& [gate, origin] : FindDisabledFields(given.object, release)) {
    if (!warned.emplace(gate).second) continue;
    std::string field = document::PathTo(metadata.origin, origin);
    std::string message = fmt::format(
        "{}: Kubernetes {} drops the fields of the feature gate {}, which is off, here and in any other "
        "object",
        field, release.name, gate);
    warnings.push_back(
        metadata.Diagnose(Severity::kWarning, "disabled-field", std::move(message), std::move(field)));
  }
}

}  // namespace schedlab::apiserver
