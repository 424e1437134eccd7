#include "config/resolve_plugins.h"

#include <fmt/format.h>

#include <set>

#include "api/forms.h"
#include "api/names.h"
#include "config/sections.h"

namespace schedlab::config {
namespace {

using document::Value;

constexpr auto kAtQueueSort = static_cast<size_t>(ExtensionPoint::kQueueSort);
constexpr auto kAtPreFilter = static_cast<size_t>(ExtensionPoint::kPreFilter);
constexpr auto kAtScore = static_cast<size_t>(ExtensionPoint::kScore);
constexpr auto kAtBind = static_cast<size_t>(ExtensionPoint::kBind);
constexpr std::string_view kUnknownPlugin = "unknown-plugin";

// Of a plugin or a profile.
std::string Quote(std::string_view name) { return api::Quote(api::Mention(name, api::IsPluginName)); }

// kube-scheduler's name for the interface: FilterPlugin.
std::string InterfaceOf(size_t point) {
  return fmt::format("{}Plugin", NameOf(static_cast<ExtensionPoint>(point)));
}

bool SameValue(Value a, Value b) {
  if (a.type() != b.type() || a.size() != b.size()) return false;
  if (a.type() == document::Type::kMap) {
    return std::all_of(a.begin(), a.end(), [&](Value member) { return SameValue(member, b[member.key()]); });
  }
  return a.is_null() || (a.text() == b.text() && std::equal(a.begin(), a.end(), b.begin(), SameValue));
}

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

// "; did you mean ...?", or nothing.
std::string Suggest(std::string_view name, const PluginCatalog& catalog) {
  std::vector<std::string_view> names;
  names.reserve(catalog.size());
  for (const auto& [known, points] : catalog) names.push_back(known);
  const std::string_view meant = document::Closest(name, names);
  return meant.empty() ? "" : fmt::format("; did you mean {}?", api::Quote(meant));
}

// Resolves one profile.
class Resolver {
 public:
  Resolver(const Configuration& configuration, size_t index, const PluginCatalog& catalog,
           Diagnostics& diagnostics)
      : removed_(configuration.removed_plugins),
        profile_(configuration.profiles[index]),
        index_(index),
        catalog_(catalog),
        diagnostics_(diagnostics) {}

  std::optional<ResolvedPlugins> Resolve() {
    CheckNames();
    if (failed_) return std::nullopt;
    ResolvedPlugins resolved;
    for (size_t point = 0; point < kExtensionPointCount; ++point) resolved[point] = Expand(point);
    if (failed_) return std::nullopt;
    if (const size_t count = resolved[kAtQueueSort].size(); count != 1) {
      Refuse(Section("queueSort"),
             fmt::format("only one queue sort plugin required for profile with scheduler name {}, but got {}",
                         Quote(profile_.scheduler_name), count));
    }
    if (resolved[kAtBind].empty()) {
      Refuse(Section("bind"),
             fmt::format("at least one bind plugin is needed for profile with scheduler name {}",
                         Quote(profile_.scheduler_name)));
    }
    SetWeights(resolved[kAtScore]);
    if (failed_) return std::nullopt;
    return resolved;
  }

  // All profiles share one queue.
  bool CheckSameQueueSort(const std::string& name, const Profile& first, const std::string& first_name) {
    if (name != first_name) {
      Refuse(Section("queueSort"),
             fmt::format("different queue sort plugins for profile {}: {}, first: {}",
                         Quote(profile_.scheduler_name), Quote(name), Quote(first_name)));
    } else if (!SameValue(profile_.args.written.Get(name), first.args.written.Get(name))) {
      Refuse(document::Nearest(profile_.origin, "pluginConfig"),
             fmt::format("different queue sort plugin args for profile {}", Quote(profile_.scheduler_name)));
    }
    return !failed_;
  }

 private:
  void CheckNames() {
    for (size_t point = 0; point < kExtensionPointCount; ++point) {
      CheckNames(profile_.points[point], InterfaceOf(point));
    }
    // kube-scheduler names the first point that it expands multiPoint into.
    CheckNames(profile_.multi_point,
               profile_.points[kAtPreFilter].Disables("*") ? "FilterPlugin" : "PreFilterPlugin");
    for (const Value entry : profile_.origin["pluginConfig"]) {
      const std::string_view name = entry["name"].text();
      if (!Enables(profile_, name)) WarnIfUnknown(name, entry, "its arguments have");
    }
  }

  void CheckNames(const PluginSet& set, std::string_view interface) {
    for (const Plugin& plugin : set.enabled) {
      if (catalog_.contains(plugin.name)) continue;
      const std::string problem = fmt::format("{} {} does not exist", interface, Quote(plugin.name));
      if (plugin.optional) {
        Report(Severity::kWarning, kUnknownPlugin, plugin.origin,
               problem + " and is left out, though only a kube-scheduler built with it would start" +
                   WayForward(plugin.name));
      } else {
        Refuse(plugin.origin, problem + WayForward(plugin.name), kUnknownPlugin);
      }
    }
    for (const Plugin& plugin : set.disabled) {
      if (plugin.name != "*") WarnIfUnknown(plugin.name, plugin.origin, "disabling it has");
    }
  }

  // How to get a plugin that the profile enables: by the legacy switch, or by a stand-in.
  std::string WayForward(std::string_view name) const {
    if (api::Contains(removed_, name)) {
      return fmt::format("; Kubernetes has removed it, so to run it as older releases did, {}",
                         kLegacySwitch);
    }
    const std::string meant = Suggest(name, catalog_);
    return fmt::format(
        "{} stand in for an out-of-tree plugin, add {{apiVersion: schedlab/v1, kind: StandInPlugin, "
        "metadata: {{name: {}}}, {}}} to the input; see docs/stand-ins.md",
        meant.empty() ? "; to" : meant + " To", api::Mention(name, api::IsPluginName),
        StandInPoints(name, profile_));
  }

  // kube-scheduler passes over these in silence, which hides a slip.
  void WarnIfUnknown(std::string_view name, Value at, std::string_view what) {
    if (catalog_.contains(name)) return;
    Report(
        Severity::kWarning, kUnknownPlugin, at,
        fmt::format("there is no plugin {}, so {} no effect{}", Quote(name), what, Suggest(name, catalog_)));
  }

  // First come the point's own plugins that multiPoint has too, then the rest of multiPoint, and then
  // the rest of the point's own.
  std::vector<Plugin> Expand(size_t point) {
    PluginSet own = profile_.points[point];
    std::erase_if(own.enabled, [&](const Plugin& plugin) { return !catalog_.contains(plugin.name); });
    std::set<std::string_view> seen;
    for (const Plugin& plugin : own.enabled) {
      if (!Implements(plugin, point)) {
        Refuse(plugin.origin,
               fmt::format("plugin {} does not extend {} plugin", Quote(plugin.name), InterfaceOf(point)));
      }
      RefuseRepeat(plugin, point, seen);
    }
    std::vector<Plugin> plugins = own.enabled;
    if (own.Disables("*")) return plugins;

    std::vector<Plugin> inherited;
    for (const Plugin& plugin : profile_.multi_point.enabled) {
      if (!Implements(plugin, point) || own.Disables(plugin.name) ||
          own.FindEnabled(plugin.name) != nullptr) {
        continue;
      }
      RefuseRepeat(plugin, point, seen);
      inherited.push_back(plugin);
    }
    const auto rest = std::ranges::stable_partition(plugins, [&](const Plugin& plugin) {
      return !own.Disables(plugin.name) && profile_.multi_point.FindEnabled(plugin.name) != nullptr;
    });
    plugins.insert(rest.begin(), inherited.begin(), inherited.end());
    return plugins;
  }

  bool Implements(const Plugin& plugin, size_t point) const {
    const auto found = catalog_.find(plugin.name);
    return found != catalog_.end() && found->second[point];
  }

  void RefuseRepeat(const Plugin& plugin, size_t point, std::set<std::string_view>& seen) {
    if (seen.insert(plugin.name).second) return;
    Refuse(plugin.origin,
           fmt::format("plugin {} already registered as \"{}\"", Quote(plugin.name), InterfaceOf(point)));
  }

  // Each plugin comes from the entry that gives its weight, so only the default is left to fill in.
  void SetWeights(std::vector<Plugin>& scorers) {
    const auto weight_of = [](const Plugin& plugin) { return plugin.weight == 0 ? 1 : plugin.weight; };
    for (Plugin& plugin : scorers) plugin.weight = weight_of(plugin);

    // kube-scheduler's overflow check itself overflows once the weights so far sum to less than zero.
    std::set<std::string_view> seen;
    int64_t total = 0;
    Value last;
    for (const PluginSet* set : {&profile_.points[kAtScore], &profile_.multi_point}) {
      for (const Plugin& plugin : set->enabled) {
        if (!Implements(plugin, kAtScore) || !seen.insert(plugin.name).second) continue;
        if (total < 0) {
          Refuse(last["weight"], "total score of Score plugins could overflow; use a positive weight");
          return;
        }
        total += weight_of(plugin);
        last = plugin.origin;
      }
    }
  }

  Value Section(std::string_view point) const {
    return document::Nearest(profile_.origin, fmt::format("plugins.{}", point));
  }

  // An entry is refused once, however many points it spoils.
  void Refuse(Value at, const std::string& problem, std::string_view code = kInvalidConfiguration) {
    failed_ = true;
    if (at.exists() && at.key().empty() && api::Contains(refused_, at)) return;
    refused_.push_back(at);
    Report(Severity::kError, code, at, problem);
  }

  void Report(Severity severity, std::string_view code, Value at, std::string_view problem) {
    const std::string below = document::PathTo(profile_.origin, at);
    const bool policy = IsPolicy(profile_.origin);
    std::string field =
        policy ? below : fmt::format("profiles[{}]{}{}", index_, below.empty() ? "" : ".", below);
    diagnostics_.push_back({.severity = severity,
                            .code = std::string(code),
                            .message = fmt::format("{}: {}: {}", policy ? "Policy" : kKind, field, problem),
                            .field = std::move(field),
                            .position = (at.exists() ? at : profile_.origin).position()});
  }

  const std::vector<std::string_view>& removed_;
  const Profile& profile_;
  size_t index_;
  const PluginCatalog& catalog_;
  Diagnostics& diagnostics_;
  std::vector<Value> refused_;
  bool failed_ = false;
};

}  // namespace

std::optional<std::vector<ResolvedPlugins>> ResolvePlugins(const Configuration& configuration,
                                                           const PluginCatalog& catalog,
                                                           Diagnostics& diagnostics) {
  std::vector<ResolvedPlugins> resolved;
  bool failed = false;
  for (size_t i = 0; i < configuration.profiles.size(); ++i) {
    Resolver resolver(configuration, i, catalog, diagnostics);
    std::optional<ResolvedPlugins> plugins = resolver.Resolve();
    failed |= !plugins;
    if (failed || !plugins) continue;
    resolved.push_back(*std::move(plugins));
    failed = !resolver.CheckSameQueueSort(resolved.back()[kAtQueueSort][0].name, configuration.profiles[0],
                                          resolved.front()[kAtQueueSort][0].name);
  }
  if (failed) return std::nullopt;
  return resolved;
}

}  // namespace schedlab::config
