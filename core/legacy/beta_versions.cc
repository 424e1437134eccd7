// What v1beta2 and v1beta3 do otherwise than v1, as of Kubernetes 1.27, the last release to read both.
#include <fmt/format.h>

#include "config/sections.h"

namespace schedlab::legacy {
namespace {

using namespace config;  // NOLINT(google-build-using-namespace): it is translated into these terms.
using document::Field;
using document::Value;
using enum ExtensionPoint;

std::vector<Plugin> V1beta3Plugins() {
  return {
      {"PrioritySort"},        {"NodeUnschedulable"},  {"NodeName"},
      {"TaintToleration", 3},  {"NodeAffinity", 2},    {"NodePorts"},
      {"NodeResourcesFit", 1}, {"VolumeRestrictions"}, {"EBSLimits"},
      {"GCEPDLimits"},         {"NodeVolumeLimits"},   {"AzureDiskLimits"},
      {"VolumeBinding"},       {"VolumeZone"},         {"PodTopologySpread", 2},
      {"InterPodAffinity", 2}, {"DefaultPreemption"},  {"NodeResourcesBalancedAllocation", 1},
      {"ImageLocality", 1},    {"DefaultBinder"},      {"SchedulingGates"},
  };
}

// v1beta2 has defaults for each point, and none for multiPoint.
std::vector<Plugin> V1beta2Plugins(ExtensionPoint point) {
  switch (point) {
    case kPreEnqueue:
      return {{"SchedulingGates"}};
    case kQueueSort:
      return {{"PrioritySort"}};
    case kPreFilter:
      return {{"NodeResourcesFit"}, {"NodePorts"},     {"VolumeRestrictions"}, {"PodTopologySpread"},
              {"InterPodAffinity"}, {"VolumeBinding"}, {"VolumeZone"},         {"NodeAffinity"}};
    case kFilter:
      return {{"NodeUnschedulable"}, {"NodeName"},          {"TaintToleration"},    {"NodeAffinity"},
              {"NodePorts"},         {"NodeResourcesFit"},  {"VolumeRestrictions"}, {"EBSLimits"},
              {"GCEPDLimits"},       {"NodeVolumeLimits"},  {"AzureDiskLimits"},    {"VolumeBinding"},
              {"VolumeZone"},        {"PodTopologySpread"}, {"InterPodAffinity"}};
    case kPostFilter:
      return {{"DefaultPreemption"}};
    case kPreScore:
      return {{"InterPodAffinity"}, {"PodTopologySpread"}, {"TaintToleration"},
              {"NodeAffinity"},     {"NodeResourcesFit"},  {"NodeResourcesBalancedAllocation"}};
    case kScore:
      return {{"NodeResourcesBalancedAllocation", 1},
              {"ImageLocality", 1},
              {"InterPodAffinity", 1},
              {"NodeResourcesFit", 1},
              {"NodeAffinity", 1},
              {"PodTopologySpread", 2},
              {"TaintToleration", 1}};
    case kReserve:
    case kPreBind:
      return {{"VolumeBinding"}};
    case kBind:
      return {{"DefaultBinder"}};
    case kPermit:
    case kPostBind:
      break;
  }
  return {};
}

void RefuseIfGiven(Field field, std::string_view version) {
  if (field.value().exists()) field.Fail("unknown-field", fmt::format("unknown field in {}", version));
}

void CheckBindAddress(Field field) {
  std::string address;
  Decode(field, address);
  if (!address.empty() && !address.ends_with(":0")) {
    field.Fail(kInvalidConfiguration, "must be empty or with an explicit 0 port");
  }
}

void WarnOfIgnoredPoints(Value root, Value profile, Diagnostics& diagnostics) {
  for (const char* key : {"multiPoint", "preEnqueue"}) {
    const Value set = profile["plugins"][key];
    if (set["enabled"].size() + set["disabled"].size() == 0) continue;
    std::string path = document::PathTo(root, set);
    diagnostics.push_back(
        {Severity::kWarning, "ignored-field",
         fmt::format("{}: {}: kube-scheduler ignores this in v1beta2; it takes v1beta3 or v1", kKind, path),
         path, set.position()});
  }
}

void CheckBetaFields(Field root, Diagnostics& diagnostics) {
  const std::string_view version = root["apiVersion"].value().text();
  RefuseIfGiven(root["delayCacheUntilActive"], version);
  for (const Value profile : root["profiles"].value()) {
    RefuseIfGiven(root.At(profile["percentageOfNodesToScore"]), version);
    if (version == kV1beta2) WarnOfIgnoredPoints(root.value(), profile, diagnostics);
  }
  if (version != kV1beta2) return;
  CheckBindAddress(root["healthzBindAddress"]);
  CheckBindAddress(root["metricsBindAddress"]);
}

void MergeBetaPlugins(Profile& profile, std::string_view version) {
  if (version == kV1beta3) {
    MergeDefaultPlugins(profile.multi_point, V1beta3Plugins());
    return;
  }
  profile.multi_point = {};
  profile.points[static_cast<size_t>(kPreEnqueue)] = {};
  for (size_t point = 0; point < kExtensionPointCount; ++point) {
    MergeDefaultPlugins(profile.points[point], V1beta2Plugins(static_cast<ExtensionPoint>(point)));
  }
  // Profiles are compared by what is left enabled.
  profile.points[static_cast<size_t>(kQueueSort)].disabled.clear();
}

}  // namespace

extern const config::BetaVersions kBetaVersions = {CheckBetaFields, MergeBetaPlugins};

}  // namespace schedlab::legacy
