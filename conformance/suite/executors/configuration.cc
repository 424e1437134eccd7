// See docs/fixtures/configuration.md.
#include "config/configuration.h"

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "config/resolve_plugins.h"
#include "config/sections.h"
#include "legacy/legacy.h"
#include "plugins/in_tree.h"
#include "suite/case.h"
#include "suite/profiles.h"

namespace schedlab::conformance {
namespace {

using config::ExtensionPoint;
using document::Field;
using document::Type;
using document::Value;

std::string_view KeyAt(size_t point) { return KeyOf(static_cast<ExtensionPoint>(point)); }

// The names of its default plugins point into the case.
config::Dialect ReadDialect(Case& test) {
  config::Dialect dialect = legacy::DialectOf(config::DefaultRelease(), false);
  if (!test["defaultPlugins"].exists()) return dialect;
  for (config::PluginRow& row : dialect.plugins)
    row.presence = std::max(row.presence, config::PluginRow::Presence::kOff);
  for (const Value entry : test.As<std::vector<Value>>(test["defaultPlugins"])) {
    int32_t weight = 0;
    test.Read(entry, [&](Field field) { field.Read({"name", {"weight", weight}}); });
    dialect.plugins.push_back({{entry["name"].text()}, weight});
  }
  return dialect;
}

config::PluginCatalog ReadCatalog(Case& test) {
  config::PluginCatalog catalog = plugins::InTreeRegistry().Catalog();
  for (const Value plugin : test["outOfTree"]) {
    for (const Value key : test.As<std::vector<Value>>(plugin)) {
      size_t point = 0;
      while (point < config::kExtensionPointCount && KeyAt(point) != key.text()) ++point;
      if (point == config::kExtensionPointCount) test.Fail(key, "there is no such extension point");
      catalog[std::string(plugin.key())].set(point);
    }
  }
  return catalog;
}

Json Entries(const std::vector<config::Plugin>& plugins) {
  Json list = Json::List();
  for (const config::Plugin& plugin : plugins) {
    Json entry = Json::Map({{"name", plugin.name}});
    if (plugin.weight != 0) entry["weight"] = plugin.weight;
    list.Append(std::move(entry));
  }
  return list;
}

void PutSet(std::string_view key, const config::PluginSet& set, Json& out) {
  if (!set.enabled.empty()) out[key]["enabled"] = Entries(set.enabled);
  if (!set.disabled.empty()) out[key]["disabled"] = Entries(set.disabled);
}

// Without empty lists and maps, as kube-scheduler writes them. Null if the plugin has none.
Json ArgsOf(std::string_view plugin, const config::PluginArgs& args) {
  document::Tree tree;
  const Value effective = args.Effective(plugin, tree);
  if (effective.is_null()) return {};
  Json out = Json::Map();
  for (const Value member : effective) {
    if (member.type() < Type::kList || member.size() > 0) out[member.key()] = Json::Of(member);
  }
  return out;
}

Json Describe(const config::Profile& profile) {
  Json plugins = Json::Map();
  PutSet("multiPoint", profile.multi_point, plugins);
  std::set<std::string_view> names;
  for (const config::Plugin& plugin : profile.multi_point.enabled) names.insert(plugin.name);
  for (size_t point = 0; point < config::kExtensionPointCount; ++point) {
    PutSet(KeyAt(point), profile.points[point], plugins);
    for (const config::Plugin& plugin : profile.points[point].enabled) names.insert(plugin.name);
  }
  Json args = Json::Map();
  for (const auto& [name, written] : profile.args.written) {
    args[name] = Json::Map();
    names.insert(name);
  }
  for (const std::string_view name : names) {
    if (Json own = ArgsOf(name, profile.args); own.type() != Type::kNull) args[name] = std::move(own);
  }

  Json out = Json::Map({{"plugins", plugins}, {"args", args}});
  if (!profile.scheduler_name.empty()) out["schedulerName"] = profile.scheduler_name;
  if (profile.percentage_of_nodes_to_score)
    out["percentageOfNodesToScore"] = *profile.percentage_of_nodes_to_score;
  return out;
}

Json Describe(const config::Configuration& configuration) {
  Json out = Json::Map({{"parallelism", configuration.parallelism},
                        {"percentageOfNodesToScore", configuration.percentage_of_nodes_to_score},
                        {"podInitialBackoffSeconds", configuration.pod_initial_backoff_seconds},
                        {"podMaxBackoffSeconds", configuration.pod_max_backoff_seconds}});
  for (const config::Profile& profile : configuration.profiles) out["profiles"].Append(Describe(profile));
  return out;
}

Json Describe(const config::ResolvedPlugins& resolved) {
  Json out = Json::Map();
  for (size_t point = 0; point < resolved.size(); ++point) {
    for (const config::Plugin& plugin : resolved[point]) out[KeyAt(point)].Append(plugin.name);
  }
  return out;
}

Json Errors(const Diagnostics& diagnostics) {
  const std::string subject = fmt::format("{}: ", config::kKind);
  Json list = Json::List();
  for (const Diagnostic& one : diagnostics) {
    if (one.severity != Severity::kError) continue;
    list.Append(one.message.substr(one.message.starts_with(subject) ? subject.size() : 0));
  }
  return list;
}

Json RunConfiguration(Case& test) {
  const Value written = WithType(test, test["configuration"]);
  const bool validate = test.Get<bool>("validate", true);
  const bool build = test.Get<bool>("build", true);
  const config::PluginCatalog catalog = ReadCatalog(test);
  const config::Dialect dialect = ReadDialect(test);

  Diagnostics diagnostics;
  std::optional<config::Configuration> configuration;
  if (validate) {
    configuration = config::ReadConfiguration(written, dialect, diagnostics);
  } else if (auto decoded = config::DecodeConfiguration(written, dialect, diagnostics)) {
    configuration = std::move(decoded->configuration);
  }
  Json out = configuration ? Describe(*configuration) : Json::Map();
  if (configuration && build) {
    if (const auto resolved = config::ResolvePlugins(*configuration, catalog, diagnostics)) {
      for (const config::ResolvedPlugins& plugins : *resolved) out["running"].Append(Describe(plugins));
    }
  }
  out["errors"] = Errors(diagnostics);
  return out;
}

Json RunPluginArgs(Case& test) {
  const auto plugin = test.As<std::string>(test.Require("plugin"));
  config::PluginArgs args = plugins::InTreeDialect().DefaultArgs();
  test.Read(test.Require("args"), [&](Field field) { args.Read(field, plugin); });
  api::FieldErrors errors;
  ValidateArgs(plugin, args, errors);
  Json messages = Json::List();
  for (const api::FieldError& error : errors.list()) messages.Append(error.ToString());
  return Json::Map({{"args", ArgsOf(plugin, args)}, {"errors", messages}});
}

const Executor kConfiguration("configuration", RunConfiguration);
const Executor kPluginArgs("pluginArgs", RunPluginArgs);

}  // namespace
}  // namespace schedlab::conformance
