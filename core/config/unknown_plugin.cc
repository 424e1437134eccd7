#include "config/unknown_plugin.h"

#include <fmt/format.h>

#include <vector>

#include "api/field_error.h"
#include "api/forms.h"
#include "api/names.h"
#include "config/legacy.h"
#include "document/field.h"

namespace schedlab::config {
namespace {

// One stand-in has to serve every point that names it: "queueSort: [], filter: []".
std::string StandInPoints(std::string_view name, const Profile& profile) {
  std::vector<std::string> members;
  for (size_t i = 0; i < kExtensionPointCount; ++i) {
    const auto point = static_cast<ExtensionPoint>(i);
    const bool inherited =
        point == ExtensionPoint::kFilter && profile.multi_point.FindEnabled(name) != nullptr;
    if (inherited || profile.points[i].FindEnabled(name) != nullptr)
      members.push_back(fmt::format("{}: []", KeyOf(point)));
  }
  return api::Join(members, ", ");
}

}  // namespace

std::string Suggest(std::string_view name, const PluginCatalog& catalog) {
  std::vector<std::string_view> names;
  names.reserve(catalog.size());
  for (const auto& [known, points] : catalog) names.push_back(known);
  const std::string_view meant = document::Closest(name, names);
  return meant.empty() ? "" : fmt::format("; did you mean {}?", api::Quote(meant));
}

std::string WayForward(std::string_view name, const Profile& profile, const PluginCatalog& catalog) {
  if (IsLegacyPlugin(name)) {
    return fmt::format("; Kubernetes has removed it, so to run it as older releases did, {}", kLegacySwitch);
  }
  const std::string meant = Suggest(name, catalog);
  return fmt::format(
      "{} stand in for an out-of-tree plugin, add {{apiVersion: schedlab/v1, kind: StandInPlugin, "
      "metadata: {{name: {}}}, {}}} to the input; see docs/stand-ins.md",
      meant.empty() ? "; to" : meant + " To", api::Mention(name, api::IsPluginName),
      StandInPoints(name, profile));
}

}  // namespace schedlab::config
