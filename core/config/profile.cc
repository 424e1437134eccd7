#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "api/names.h"
#include "config/behaviours.h"
#include "config/sections.h"

namespace schedlab::config {

using api::Path;
using api::Shown;
using document::Field;
using document::Value;

namespace {

void DecodePluginConfig(Field field, const Dialect& dialect, PluginArgs& out) {
  if (!field.Expect(document::Type::kList)) return;
  for (const Value value : field.value()) {
    const Field entry = field.At(value);
    std::string name;
    entry.Read({{"name", name}, "args"});
    // A second entry for one plugin is decoded too, and then refused by validation.
    PluginArgs repeated = out.written.Has(name) ? dialect.DefaultArgs() : PluginArgs();
    (out.written.Has(name) ? repeated : out).Read(entry["args"], name, dialect.beta != nullptr);
  }
}

void RefuseRemovedPlugin(std::string_view name, const Dialect& dialect, const Path& path,
                         api::FieldErrors& errors) {
  const auto is_invalid = [&](const PluginRow& row) { return row.invalid_in_v1 && row.plugin.name == name; };
  if (std::ranges::none_of(dialect.plugins, is_invalid)) return;
  errors.Invalid(
      path, name,
      fmt::format(R"(was invalid in version "v1" ({} is version "{}"); to run it as older releases did, {})",
                  kKind, kApiVersion, kLegacySwitch));
}

void ValidateArgs(std::string_view name, const PluginArgs& args, const Dialect& dialect, const Path& path,
                  api::FieldErrors& errors) {
  if (const auto own = args.decoded.Get(name)) own->Validate(path, errors);
  for (const PluginRow& row : dialect.plugins) {
    if (name.empty() || row.plugin.misfiled_as != name) continue;
    errors.Add(path, "Invalid value",
               fmt::format("has to match plugin args; the plugin is named {}", row.plugin.name));
  }
}

void ValidatePluginConfig(const Profile& profile, const Dialect& dialect, const Path& path,
                          api::FieldErrors& errors) {
  std::set<std::string_view> seen;
  size_t index = 0;
  for (const Value entry : profile.origin["pluginConfig"]) {
    const Path at = path.Index(index++);
    const std::string_view name = entry["name"].text();
    if (seen.insert(name).second) {
      ValidateArgs(name, profile.args, dialect, at.Child("args"), errors);
    } else {
      errors.Duplicate(at, name);
    }
    RefuseRemovedPlugin(name, dialect, at, errors);
  }
}

void ValidateProfile(const Profile& profile, const Dialect& dialect, const Path& path,
                     api::FieldErrors& errors) {
  if (profile.scheduler_name.empty()) errors.Required(path.Child("schedulerName"));
  ValidatePercentageOfNodesToScore(profile.percentage_of_nodes_to_score.value_or(0), path, errors);
  const Path plugins = path.Child("plugins");
  for (size_t point = 0; point < kExtensionPointCount; ++point) {
    const Path set = plugins.Child(KeyOf(static_cast<ExtensionPoint>(point)));
    const std::vector<Plugin>& enabled = profile.points[point].enabled;
    for (size_t i = 0; i < enabled.size(); ++i) {
      RefuseRemovedPlugin(enabled[i].name, dialect, set.Child("enabled").Index(i), errors);
    }
  }
  ValidatePluginConfig(profile, dialect, path.Child("pluginConfig"), errors);
}

// As kube-scheduler shows the set. Two sets that it takes for equal are shown alike.
std::string ShowQueueSort(const Profile& profile) {
  const auto show = [](const std::vector<Plugin>& plugins, bool weighted) {
    std::vector<std::string> parts;
    parts.reserve(plugins.size());
    for (const Plugin& plugin : plugins) {
      parts.push_back(
          fmt::format(R"({{"Name":{},"Weight":{}}})", api::Quote(plugin.name), weighted ? plugin.weight : 0));
    }
    return parts.empty() ? "null" : "[" + api::Join(parts, ",") + "]";
  };
  const PluginSet& set = profile.points[static_cast<size_t>(ExtensionPoint::kQueueSort)];
  return fmt::format(R"({{"Enabled":{},"Disabled":{}}})", show(set.enabled, true), show(set.disabled, false));
}

void ValidateCommonQueueSort(const std::vector<Profile>& profiles, const Path& path,
                             api::FieldErrors& errors) {
  const size_t count = profiles[0].points[static_cast<size_t>(ExtensionPoint::kQueueSort)].enabled.size();
  if (count > 1) {
    errors.Invalid(path.Index(0).Child("plugins.queueSort.Enabled"), static_cast<int64_t>(count),
                   "only one queue sort plugin can be enabled");
  }
  const std::string first = ShowQueueSort(profiles[0]);
  for (size_t i = 1; i < profiles.size(); ++i) {
    if (const std::string set = ShowQueueSort(profiles[i]); set != first) {
      errors.Invalid(path.Index(i).Child("plugins.queueSort"), Shown::Verbatim(set),
                     "must be the same for all profiles");
    }
  }
}

}  // namespace

void Decode(Field field, Plugin& out) {
  out.origin = field.value();
  field.Read({{"name", out.name}, {"weight", out.weight}});
}

void Decode(Field field, PluginSet& out) {
  field.Read({{"enabled", out.enabled}, {"disabled", out.disabled}});
}

void DecodeProfile(Field field, const Dialect& dialect, Profile& out) {
  out.origin = field.value();
  out.args = dialect.DefaultArgs();
  auto plugins = [&](Field sets) {
    std::vector<document::Member> members = {{"multiPoint", out.multi_point}};
    for (size_t point = 0; point < kExtensionPointCount; ++point) {
      members.emplace_back(KeyOf(static_cast<ExtensionPoint>(point)), out.points[point]);
    }
    PluginSet for_pod_groups;
    if (dialect.release.Has(Behaviour::kPlacementExtensionPoints))
      members.insert(members.end(),
                     {{"placementGenerate", for_pod_groups}, {"placementScore", for_pod_groups}});
    sets.Read(members);
  };
  auto plugin_config = [&](Field list) { DecodePluginConfig(list, dialect, out.args); };
  field.Read({{"schedulerName", out.scheduler_name},
              {"percentageOfNodesToScore", out.percentage_of_nodes_to_score},
              {"plugins", plugins},
              {"pluginConfig", plugin_config}});
}

void MergeDefaultPlugins(PluginSet& set, const std::vector<Plugin>& defaults) {
  std::vector<Plugin> merged;
  if (!set.Disables("*")) {
    for (const Plugin& plugin : defaults) {
      if (set.Disables(plugin.name)) continue;
      // A default plugin that is listed again keeps its place. Of several entries, the last takes it.
      const auto listed =
          std::ranges::find(set.enabled.rbegin(), set.enabled.rend(), plugin.name, &Plugin::name);
      if (listed == set.enabled.rend()) {
        merged.push_back(plugin);
      } else {
        merged.push_back(*listed);
        set.enabled.erase(std::next(listed).base());
      }
    }
  }
  set.enabled.insert(set.enabled.begin(), merged.begin(), merged.end());
}

const Plugin* PluginSet::FindEnabled(std::string_view name) const {
  const auto found = std::ranges::find(enabled, name, &Plugin::name);
  return found == enabled.end() ? nullptr : &*found;
}

bool PluginSet::Disables(std::string_view name) const {
  return std::ranges::find(disabled, name, &Plugin::name) != disabled.end();
}

bool Enables(const Profile& profile, std::string_view plugin) {
  const auto lists = [&](const PluginSet& set) { return set.FindEnabled(plugin) != nullptr; };
  return lists(profile.multi_point) || std::ranges::any_of(profile.points, lists);
}

void ValidatePercentageOfNodesToScore(int32_t percentage, const Path& parent, api::FieldErrors& errors) {
  if (percentage < 0 || percentage > 100) {
    errors.Invalid(parent.Child("percentageOfNodesToScore"), percentage, "not in valid range [0-100]");
  }
}

void ValidateProfiles(const std::vector<Profile>& profiles, const Dialect& dialect,
                      api::FieldErrors& errors) {
  const Path path("profiles");
  std::set<std::string_view> names;
  for (size_t i = 0; i < profiles.size(); ++i) {
    ValidateProfile(profiles[i], dialect, path.Index(i), errors);
    if (!names.insert(profiles[i].scheduler_name).second) {
      errors.Duplicate(path.Index(i).Child("schedulerName"), profiles[i].scheduler_name);
    }
  }
  ValidateCommonQueueSort(profiles, path, errors);
}

}  // namespace schedlab::config
