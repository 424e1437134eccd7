#include "config/configuration.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/well_known.h"
#include "config/sections.h"

namespace schedlab::config {
namespace {

using api::Path;
using document::Value;

struct PointNames {
  std::string_view key;
  std::string_view name;
};

constexpr std::array<PointNames, kExtensionPointCount> kPointNames = {{
    {"preEnqueue", "PreEnqueue"},
    {"queueSort", "QueueSort"},
    {"preFilter", "PreFilter"},
    {"filter", "Filter"},
    {"postFilter", "PostFilter"},
    {"preScore", "PreScore"},
    {"score", "Score"},
    {"reserve", "Reserve"},
    {"permit", "Permit"},
    {"preBind", "PreBind"},
    {"bind", "Bind"},
    {"postBind", "PostBind"},
}};

// A few paths in kube-scheduler's messages are not those of the file.
std::string PathInFile(std::string path) {
  const auto replace = [&](std::string_view said, std::string_view written) {
    if (const size_t at = path.find(said); at != std::string::npos) path.replace(at, said.size(), written);
  };
  replace(".queueSort.Enabled", ".queueSort.enabled");
  replace(".scoringStrategy.shape", ".scoringStrategy.requestedToCapacityRatio.shape");
  if (path.find(".preferredDuringScheduling") != std::string::npos) replace("].match", "].preference.match");
  return path;
}

void Refuse(Value root, const std::string& path, std::string message, Diagnostics& diagnostics) {
  diagnostics.push_back({.code = std::string(kInvalidConfiguration),
                         .message = std::move(message),
                         .field = path,
                         .position = document::Nearest(root, path).position()});
}

bool CheckVersion(Value root, const Dialect& dialect, Diagnostics& diagnostics) {
  const std::string_view version = root["apiVersion"].text();
  if (version == kApiVersion || (dialect.beta != nullptr && IsBeta(version))) return true;
  const std::string group = fmt::format("{}/", kGroup);
  const bool retired = version.starts_with(group + "v1beta") || version.starts_with(group + "v1alpha");
  std::string message =
      version.empty()
          ? fmt::format("a {} needs apiVersion: {}", kKind, kApiVersion)
          : fmt::format("no kind \"{}\" is registered for version {}: kube-scheduler {} {} {}", kKind,
                        api::Quote(api::Mention(version, api::IsApiVersion)), dialect.release.name,
                        retired ? "no longer reads it; migrate to apiVersion:" : "reads only", kApiVersion);
  if (IsBeta(version)) message += fmt::format("; or, to have it converted, {}", kLegacySwitch);
  Refuse(root, "apiVersion", std::move(message), diagnostics);
  return false;
}

// kube-scheduler's YAML reader takes these for repeated keys, although kubectl's does not.
void RefuseOverriddenMerges(document::Field field) {
  if (field.value().overrides()) {
    field.Fail(
        "duplicate-key",
        fmt::format("key {} already set in map; kube-scheduler lets nothing override a key that `<<` brings",
                    api::Quote(api::Mention(field.value().key(), document::IsLikeField))));
  }
  for (const Value child : field.value()) RefuseOverriddenMerges(field.At(child));
}

void SetProfileDefaults(Configuration& configuration, const Dialect& dialect, std::string_view version) {
  std::vector<Profile>& profiles = configuration.profiles;
  if (profiles.empty()) profiles.push_back({.args = dialect.DefaultArgs()});
  if (profiles.size() == 1 && profiles[0].origin["schedulerName"].is_null()) {
    profiles[0].scheduler_name = api::kDefaultSchedulerName;
  }
  std::vector<Plugin> defaults;
  for (const PluginRow& row : dialect.plugins) {
    if (row.presence == PluginRow::Presence::kOn)
      defaults.push_back({std::string(row.plugin.name), row.weight});
    if (row.presence == PluginRow::Presence::kRemoved)
      configuration.removed_plugins.push_back(row.plugin.name);
  }
  for (Profile& profile : profiles) {
    if (IsBeta(version)) {
      dialect.beta->merge_plugins(profile, version);
    } else {
      MergeDefaultPlugins(profile.multi_point, defaults);
    }
  }
}

void Validate(const Configuration& configuration, const Dialect& dialect, api::FieldErrors& errors) {
  if (configuration.parallelism <= 0) {
    errors.Invalid(Path("parallelism"), configuration.parallelism,
                   "should be an integer value greater than zero");
  }
  ValidateProfiles(configuration.profiles, dialect, errors);
  ValidatePercentageOfNodesToScore(configuration.percentage_of_nodes_to_score, Path(), errors);
  if (configuration.pod_initial_backoff_seconds <= 0) {
    errors.Invalid(Path("podInitialBackoffSeconds"), configuration.pod_initial_backoff_seconds,
                   "must be greater than 0");
  }
  if (configuration.pod_max_backoff_seconds < configuration.pod_initial_backoff_seconds) {
    errors.Invalid(Path("podMaxBackoffSeconds"), configuration.pod_max_backoff_seconds,
                   "must be greater than or equal to PodInitialBackoffSeconds");
  }
  Validate(configuration.extenders, errors);
}

void ValidateEnabledPlugins(const Profile& profile, const Dialect& dialect, const Path& path,
                            api::FieldErrors& errors) {
  const Path list = path.Child("pluginConfig");
  size_t index = 0;
  for (const Value entry : profile.origin["pluginConfig"]) {
    const std::string_view name = entry["name"].text();
    if (const auto args = profile.args.decoded.Get(name); args && Enables(profile, name))
      args->ValidateIfEnabled(list.Index(index).Child("args"), errors);
    ++index;
  }
  for (const PluginRow& row : dialect.plugins) {
    const std::string_view name = row.plugin.name;
    if (row.exists() && !row.plugin.needs.empty() && Enables(profile, name) &&
        !profile.args.written.Has(name))
      errors.Required(list, fmt::format("{} needs args with {}", name, row.plugin.needs));
  }
}

}  // namespace

std::string_view KeyOf(ExtensionPoint point) { return kPointNames[static_cast<size_t>(point)].key; }

std::string_view NameOf(ExtensionPoint point) { return kPointNames[static_cast<size_t>(point)].name; }

PluginArgs Dialect::DefaultArgs() const {
  PluginArgs args;
  for (const PluginRow& row : plugins) {
    if (!row.exists() || row.plugin.args == nullptr) continue;
    if (auto own = row.plugin.args(release)) args.decoded[row.plugin.name] = std::move(own);
  }
  return args;
}

Configuration DefaultConfiguration(const Dialect& dialect) {
  Configuration configuration;
  SetProfileDefaults(configuration, dialect, kApiVersion);
  return configuration;
}

std::optional<Unvalidated> DecodeConfiguration(Value value, const Dialect& dialect,
                                               Diagnostics& diagnostics) {
  if (!CheckVersion(value, dialect, diagnostics)) return std::nullopt;
  const std::string_view version = value["apiVersion"].text();

  Configuration configuration{.origin = value};
  LeaderElection leader_election;
  ClientConnection client_connection;
  bool unused = false;
  document::Decoding decoding{
      .root = value, .subject = std::string(kKind), .diagnostics = diagnostics, .strict = true};
  const document::Field root(value, decoding);
  auto profiles = [&](document::Field list) {
    if (!list.Expect(document::Type::kList)) return;
    for (const Value one : list.value())
      DecodeProfile(list.At(one), dialect, configuration.profiles.emplace_back());
  };
  std::vector<document::Member> members = {
      "apiVersion",
      "kind",
      {"parallelism", configuration.parallelism},
      {"percentageOfNodesToScore", configuration.percentage_of_nodes_to_score},
      {"podInitialBackoffSeconds", configuration.pod_initial_backoff_seconds},
      {"podMaxBackoffSeconds", configuration.pod_max_backoff_seconds},
      {"profiles", profiles},
      {"extenders", configuration.extenders},
      {"leaderElection", leader_election},
      {"clientConnection", client_connection},
      {"enableProfiling", unused},
      {"enableContentionProfiling", unused},
      {"delayCacheUntilActive", unused}};
  if (version == kV1beta2) members.insert(members.end(), {"healthzBindAddress", "metricsBindAddress"});
  root.Read(members);
  if (IsBeta(version)) dialect.beta->check_fields(root, diagnostics);
  RefuseOverriddenMerges(root);
  if (decoding.failed) return std::nullopt;
  SetProfileDefaults(configuration, dialect, version);
  // The beta versions also knew endpointsleases and configmapsleases.
  if (IsBeta(version) && leader_election.resource_lock.ends_with("leases"))
    leader_election.resource_lock.clear();
  return Unvalidated{std::move(configuration), std::move(leader_election), client_connection};
}

std::optional<Configuration> ReadConfiguration(Value value, const Dialect& dialect,
                                               Diagnostics& diagnostics) {
  std::optional<Unvalidated> decoded = DecodeConfiguration(value, dialect, diagnostics);
  if (!decoded) return std::nullopt;
  Configuration configuration = std::move(decoded->configuration);

  api::FieldErrors errors;
  Validate(decoded->client_connection, errors);
  Validate(decoded->leader_election, errors);
  Validate(configuration, dialect, errors);
  // Extenders can replace a plugin's arguments, so those are checked last.
  if (errors.empty()) ApplyExtenders(configuration, errors);
  for (size_t i = 0; i < configuration.profiles.size(); ++i) {
    ValidateEnabledPlugins(configuration.profiles[i], dialect, Path("profiles").Index(i), errors);
  }
  for (const api::FieldError& error : errors.list()) {
    Refuse(value, PathInFile(error.field), fmt::format("{}: {}", kKind, error.ToString()), diagnostics);
  }
  if (!errors.empty()) return std::nullopt;
  return configuration;
}

}  // namespace schedlab::config
