#include <fmt/format.h>

#include <map>
#include <memory>
#include <utility>

#include "api/config_map.h"
#include "api/forms.h"
#include "api/names.h"
#include "legacy/legacy.h"
#include "simulation/input_parts.h"

namespace schedlab::simulation {
namespace {

using document::Value;

constexpr const char* kCode = "config-map";

struct ConfigMap {
  Value value;
  const api::Manifest* manifest;
};

using ConfigMaps = std::map<std::string, ConfigMap>;  // By namespace/name.

bool IsStored(Value object) { return !object["metadata"]["uid"].text().empty(); }

ConfigMaps ListConfigMaps(const Manifests& manifests, std::string_view default_namespace) {
  ConfigMaps all;
  for (const auto& manifest : manifests) {
    for (const Value value : manifest->config_maps) {
      const std::string_view home = value["metadata"]["namespace"].text();
      ConfigMap& known = all[fmt::format("{}/{}", api::Mention(home.empty() ? default_namespace : home),
                                         api::MentionName(value))];
      // A manifest applies to the cluster's, whichever comes first.
      if (!IsStored(value) || !known.value.exists() || IsStored(known.value)) known = {value, manifest.get()};
    }
  }
  return all;
}

// A bare name is looked for in the default namespace, and then in all. Null, with an error, if that fails.
const ConfigMap* Find(const ConfigMaps& all, const ConfigMapReference& wanted,
                      std::string_view default_namespace, Diagnostics& diagnostics) {
  for (const std::string& key : {wanted.text, fmt::format("{}/{}", default_namespace, wanted.text)}) {
    if (all.contains(key)) return &all.at(key);
  }
  std::vector<std::string> named;
  std::vector<std::string> usable;
  for (const auto& [key, config_map] : all) {
    if (key.ends_with("/" + wanted.text)) named.push_back(key);
    if (!api::SchedulerEntries(config_map.value).empty()) usable.push_back(key);
  }
  if (named.size() == 1) return &all.at(named[0]);
  std::string message = named.empty() ? "the input has no ConfigMap " +
                                            api::Quote(api::Mention(wanted.text, api::IsNamespacedName))
                                      : fmt::format("several ConfigMaps are named {}; point at one of {}",
                                                    api::Quote(wanted.text), api::Join(named, ", "));
  if (named.empty() && !usable.empty())
    message += "; a scheduler configuration is in " + api::Join(usable, ", ");
  diagnostics.push_back({.code = kCode, .message = std::move(message), .position = wanted.position});
  return nullptr;
}

// Appends the configurations in a string of the object. False, with an error, if it is unreadable.
bool ReadEmbedded(const api::Manifest& file, Value object, Value entry, Input& input,
                  std::vector<Value>& out) {
  const auto& inner =
      input.embedded.emplace_back(std::make_shared<const api::Manifest>(api::ReadEntry(file, object, entry)));
  input.diagnostics.insert(input.diagnostics.end(), inner->diagnostics.begin(), inner->diagnostics.end());
  out.insert(out.end(), inner->scheduler_configurations.begin(), inner->scheduler_configurations.end());
  return !HasErrors(inner->diagnostics);
}

// Each of these two appends the configurations in the object. False, with an error, if it has none, or one is
// unreadable.

bool Unwrap(const ProviderObject& object, Input& input, std::vector<Value>& out) {
  if (!ReadEmbedded(*object.manifest, object.value, object.raw_config, input, out)) return false;
  if (out.empty()) {
    input.diagnostics.push_back({.code = "provider",
                                 .message = "spec.rawConfig must hold a KubeSchedulerConfiguration",
                                 .position = object.raw_config.position()});
  }
  return !out.empty();
}

bool Unwrap(const ConfigMap& config_map, Input& input, std::vector<Value>& out) {
  const size_t before = out.size();
  bool readable = true;
  for (const Value entry : api::SchedulerEntries(config_map.value))
    readable &= ReadEmbedded(*config_map.manifest, config_map.value, entry, input, out);
  if (readable && out.size() == before) {
    input.diagnostics.push_back(
        {.code = kCode,
         .message = fmt::format("ConfigMap {} has no KubeSchedulerConfiguration or Policy under `data`",
                                api::Quote(api::MentionName(config_map.value))),
         .position = document::Nearest(config_map.value, "data").position()});
  }
  if (--input.skipped["ConfigMap"] == 0) input.skipped.erase("ConfigMap");
  return readable && out.size() > before;
}

void WarnOfUnused(const ConfigMaps& all, Diagnostics& diagnostics) {
  for (const auto& [key, config_map] : all) {
    for (const Value entry : api::SchedulerEntries(config_map.value)) {
      diagnostics.push_back(
          {.severity = Severity::kWarning,
           .code = kCode,
           .message = fmt::format("the scheduler configuration in {0} is not used; to use it, pass "
                                  "--config-map {1} or set `configMap: {1}` in the Scenario",
                                  api::Quote(api::Mention(entry.key(), api::IsLabelValue)), key),
           .position = entry.position()});
    }
  }
}

void WarnOfReplaced(std::string_view what, Value earlier, Value later, Diagnostics& diagnostics) {
  const Position place = later.position();
  diagnostics.push_back(
      {.severity = Severity::kWarning,
       .code = "replaced",
       .message = fmt::format("this {} is replaced by the one at {}:{}", what, place.file, place.line),
       .position = earlier.position()});
}

}  // namespace

Value Last(const std::vector<Value>& documents, Diagnostics& diagnostics) {
  for (size_t i = 1; i < documents.size(); ++i)
    WarnOfReplaced(documents[i - 1]["kind"].text(), documents[i - 1], documents[i], diagnostics);
  return documents.empty() ? Value() : documents.back();
}

void ChooseConfiguration(const ConfigMapReference& wanted, const ProviderObject& of_provider,
                         std::string_view default_namespace, Input& input) {
  Diagnostics& diagnostics = input.diagnostics;
  std::vector<Value> candidates;
  for (const auto& manifest : input.manifests) {
    candidates.insert(candidates.end(), manifest->scheduler_configurations.begin(),
                      manifest->scheduler_configurations.end());
  }
  const ConfigMaps config_maps = ListConfigMaps(input.manifests, default_namespace);
  if (wanted.text.empty()) {
    WarnOfUnused(config_maps, diagnostics);
  } else {
    const ConfigMap* found = Find(config_maps, wanted, default_namespace, diagnostics);
    if (found == nullptr || !Unwrap(*found, input, candidates)) return;
  }

  const Value of_policy = input.manifests.empty() ? Value() : input.manifests.back()->policy_configuration;
  if (of_policy.exists()) candidates = {of_policy};
  const Value providers_own =
      of_provider.profile.empty() ? of_provider.raw_config : of_provider.value["spec"]["profile"];
  const bool from_provider = providers_own.exists() && candidates.empty();
  if (providers_own.exists() && !from_provider && !of_policy.exists())
    WarnOfReplaced("configuration of the scheduler", providers_own, candidates.back(), diagnostics);
  if (from_provider && of_provider.raw_config.exists() && !Unwrap(of_provider, input, candidates)) return;

  const Value written = input.written_configuration = Last(candidates, diagnostics);
  const config::Dialect dialect = legacy::DialectOf(*input.release, input.legacy);
  if (!written.exists()) {
    input.configuration = config::DefaultConfiguration(dialect);
    SetOpenShiftProfile(of_provider.profile, input.configuration->profiles[0]);
  } else if (config::IsPolicy(written)) {
    input.legacy = true;
    input.configuration = legacy::ReadPolicy(written, diagnostics);
    diagnostics.push_back({.severity = Severity::kNote,
                           .code = "legacy",
                           .message =
                               "kube-scheduler has read no Policy since 1.23, so this one is translated to "
                               "a profile; `schedlab config` prints it",
                           .position = written["kind"].position()});
  } else {
    input.configuration = config::ReadConfiguration(written, dialect, diagnostics);
  }
  if (input.configuration) AddProviderProfiles(dialect, from_provider, input);
}

}  // namespace schedlab::simulation
