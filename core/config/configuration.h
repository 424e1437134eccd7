#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/time.h"
#include "config/plugin_args.h"
#include "config/release.h"
#include "document/diagnostic.h"
#include "document/tree.h"

// KubeSchedulerConfiguration, with every default filled in.
namespace schedlab::config {

struct Dialect;

// In running order.
enum class ExtensionPoint : uint8_t {
  kPreEnqueue,
  kQueueSort,
  kPreFilter,
  kFilter,
  kPostFilter,
  kPreScore,
  kScore,
  kReserve,
  kPermit,
  kPreBind,
  kBind,
  kPostBind,
};
inline constexpr size_t kExtensionPointCount = 12;

// As in a configuration: "preFilter".
std::string_view KeyOf(ExtensionPoint point);
// As in kube-scheduler's messages: "PreFilter".
std::string_view NameOf(ExtensionPoint point);

struct Plugin {
  std::string name;
  int32_t weight = 0;
  document::Value origin;  // Absent for a default plugin.
  bool optional = false;   // Left out with a warning, and not refused, if there is no such plugin.
};

struct PluginSet {
  std::vector<Plugin> enabled;
  std::vector<Plugin> disabled;

  // The first entry with this name, or null.
  const Plugin* FindEnabled(std::string_view name) const;
  // Whether `disabled` has this very name, which may be "*".
  bool Disables(std::string_view name) const;
};

struct Profile {
  std::string scheduler_name;
  std::optional<int32_t> percentage_of_nodes_to_score;
  PluginSet multi_point;  // Merged with the release's default plugins.
  std::array<PluginSet, kExtensionPointCount> points;
  PluginArgs args;
  document::Value origin;
};

struct ManagedResource {
  std::string name;
  bool ignored_by_scheduler = false;
};

struct TlsConfig {
  bool insecure = false;
  std::string server_name;
  std::string cert_file;
  std::string key_file;
  std::string ca_file;
  // PEM text, no longer in base64.
  std::string cert_data;
  std::string key_data;
  std::string ca_data;
};

struct Extender {
  std::string url_prefix;
  std::string name;  // For results: url_prefix without credentials.
  std::string filter_verb;
  std::string preempt_verb;
  std::string prioritize_verb;
  std::string bind_verb;
  int64_t weight = 0;
  bool enable_https = false;
  std::optional<TlsConfig> tls;
  api::Duration http_timeout;  // 5s if none is given.
  bool node_cache_capable = false;
  bool ignorable = false;
  std::vector<ManagedResource> managed_resources;
  document::Value origin;
};

struct Configuration {
  int32_t parallelism = 16;
  int32_t percentage_of_nodes_to_score = 0;
  int64_t pod_initial_backoff_seconds = 1;
  int64_t pod_max_backoff_seconds = 10;
  std::vector<Profile> profiles;
  std::vector<Extender> extenders;                // In calling order: the ignorable ones last.
  document::Value origin;                         // Absent for the default configuration, and for a Policy.
  std::vector<std::string_view> removed_plugins;  // Those that the legacy switch would bring back.
};

// What kube-scheduler runs with when it is given no configuration.
Configuration DefaultConfiguration(const Dialect& dialect);

// Decodes, defaults and validates. Returns nothing, and reports why, where kube-scheduler would not start.
// What depends on which plugins exist is checked later, by ResolvePlugins.
std::optional<Configuration> ReadConfiguration(document::Value value, const Dialect& dialect,
                                               Diagnostics& diagnostics);

inline bool IsPolicy(document::Value value) { return value["kind"].text() == "Policy"; }

}  // namespace schedlab::config
