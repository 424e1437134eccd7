#include "suite/profiles.h"

#include <utility>

#include "api/field_error.h"
#include "config/release.h"
#include "config/resolve_plugins.h"
#include "config/sections.h"
#include "legacy/legacy.h"
#include "plugins/in_tree.h"

namespace schedlab::conformance {

using document::Value;

Value WithType(Case& test, Value configuration) {
  if (!configuration.is_null() && configuration.type() != document::Type::kMap)
    test.Fail(configuration, "expected a configuration");
  document::Tree& tree = test.NewTree();
  const Value typed =
      configuration.is_null() ? tree.Open("", document::Type::kMap) : tree.OpenLike("", configuration);
  if (!configuration["apiVersion"].exists()) tree.AddLike("apiVersion", config::kApiVersion, configuration);
  if (!configuration["kind"].exists()) tree.AddLike("kind", config::kKind, configuration);
  for (const Value member : configuration) tree.Copy(member.key(), member);
  tree.Close();
  return typed;
}

void ValidateArgs(std::string_view plugin, const config::PluginArgs& args, api::FieldErrors& errors) {
  if (const auto own = args.decoded.Get(plugin)) {
    own->Validate({}, errors);
    own->ValidateIfEnabled({}, errors);
  }
}

framework::Registry AllPlugins(const config::Release& release) {
  framework::Registry registry = plugins::InTreeRegistry();
  plugins::AddPluginsOf(legacy::DialectOf(release, true), registry);
  return registry;
}

Profiles TryProfiles(Case& test, Value configuration, const framework::Registry& registry, bool legacy) {
  const config::Release& release = config::DefaultRelease();
  const config::Dialect dialect = legacy::DialectOf(release, legacy);
  Profiles made;
  if (configuration.is_null()) {
    made.configuration = config::DefaultConfiguration(dialect);
  } else if (config::IsPolicy(configuration)) {
    made.configuration = legacy::ReadPolicy(configuration, made.diagnostics);
  } else {
    made.configuration = config::ReadConfiguration(WithType(test, configuration), dialect, made.diagnostics);
  }
  if (!made.configuration) return made;
  if (auto profiles = scheduler::BuildProfiles(*made.configuration, release, registry, made.diagnostics))
    made.profiles = std::move(*profiles);
  return made;
}

Profiles RequireProfiles(Case& test, Value configuration, const framework::Registry& registry, bool legacy) {
  Profiles made = TryProfiles(test, configuration, registry, legacy);
  if (made.profiles.empty()) throw BadCase(std::move(made.diagnostics));
  return made;
}

std::optional<framework::Framework> ProfileOfOne(Case& test, Value name, Value args,
                                                 const config::Release& release,
                                                 std::vector<std::string>& errors) {
  const framework::Registry registry = AllPlugins(release);
  const auto plugin = test.As<std::string>(name);
  const auto entry = registry.entries().find(plugin);
  if (entry == registry.entries().end()) test.Fail(name, "there is no plugin " + api::Quote(plugin));

  config::PluginArgs decoded = legacy::DialectOf(release, true).DefaultArgs();
  if (!args.is_null()) {
    if (!decoded.decoded.Has(plugin)) test.Fail(args, plugin + " takes no args");
    test.Read(args, [&](document::Field field) { decoded.Read(field, plugin, /*beta=*/true); });
  }
  api::FieldErrors invalid;
  ValidateArgs(plugin, decoded, invalid);
  for (const api::FieldError& error : invalid.list()) errors.push_back(error.ToString());
  if (!invalid.empty()) return std::nullopt;

  config::ResolvedPlugins resolved;
  for (size_t point = 0; point < resolved.size(); ++point) {
    if (entry->second.points[point]) resolved[point].push_back({.name = plugin, .weight = 1});
  }
  Diagnostics diagnostics;
  framework::PluginSet plugins(std::move(resolved), registry, release, decoded, diagnostics);
  if (!HasErrors(diagnostics)) return framework::Framework(std::move(plugins));
  for (const Diagnostic& diagnostic : diagnostics) errors.push_back(diagnostic.message);
  return std::nullopt;
}

}  // namespace schedlab::conformance
