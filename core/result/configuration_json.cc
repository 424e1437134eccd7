#include "result/configuration_json.h"

#include <set>
#include <string_view>
#include <vector>

#include "config/sections.h"
#include "document/json_writer.h"

namespace schedlab::result {
namespace {

using document::Value;

class Writer : public document::StructWriter<Writer> {
 public:
  explicit Writer(bool legacy) : legacy_(legacy) {}

  using StructWriter::Write;

  void Write(const config::Configuration& configuration, std::span<const config::ResolvedPlugins> plugins) {
    out_.StartObject();
    Put("apiVersion", config::kApiVersion);
    Put("kind", config::kKind);
    WriteProcessSettings(configuration.origin);
    Put("parallelism", configuration.parallelism);
    Put("percentageOfNodesToScore", configuration.percentage_of_nodes_to_score);
    Put("podInitialBackoffSeconds", configuration.pod_initial_backoff_seconds);
    Put("podMaxBackoffSeconds", configuration.pod_max_backoff_seconds);
    PutList("profiles", [&] {
      for (size_t i = 0; i < plugins.size(); ++i) Write(configuration.profiles[i], plugins[i]);
    });
    if (!configuration.extenders.empty()) Put("extenders", configuration.extenders);
    out_.EndObject();
  }

  // As they were written, but for the kind of lock: v1 knows only its default.
  void WriteProcessSettings(Value root) {
    if (root["leaderElection"].size() > 0) {
      PutMap("leaderElection", [&] {
        for (const Value member : root["leaderElection"]) {
          if (member.key() == "resourceLock") {
            Put(member.key(), std::string_view("leases"));
          } else {
            Put(member.key(), member);
          }
        }
      });
    }
    for (const char* key :
         {"clientConnection", "enableProfiling", "enableContentionProfiling", "delayCacheUntilActive"}) {
      if (!root[key].is_null()) Put(key, root[key]);
    }
  }

  void Write(const config::Profile& profile, const config::ResolvedPlugins& plugins) {
    out_.StartObject();
    Put("schedulerName", profile.scheduler_name);
    if (profile.percentage_of_nodes_to_score)
      Put("percentageOfNodesToScore", *profile.percentage_of_nodes_to_score);
    std::set<std::string_view> names;
    for (const auto& [name, args] : profile.args.written) names.insert(name);
    PutMap("plugins", [&] {
      PutMap("multiPoint", [&] { PutList("disabled", [&] { Write(config::Plugin{"*"}, false); }); });
      for (size_t i = 0; i < plugins.size(); ++i) {
        if (plugins[i].empty()) continue;
        const auto point = static_cast<config::ExtensionPoint>(i);
        PutMap(KeyOf(point), [&] {
          PutList("enabled", [&] {
            for (const config::Plugin& plugin : plugins[i])
              Write(plugin, point == config::ExtensionPoint::kScore);
          });
        });
        for (const config::Plugin& plugin : plugins[i]) names.insert(plugin.name);
      }
    });
    PutList("pluginConfig", [&] {
      for (const std::string_view name : names) WritePluginConfig(name, profile.args);
    });
    out_.EndObject();
  }

  void Write(const config::Plugin& plugin, bool weighted) {
    out_.StartObject();
    Put("name", plugin.name);
    if (weighted) Put("weight", plugin.weight);
    out_.EndObject();
  }

  void WritePluginConfig(std::string_view name, const config::PluginArgs& args) {
    document::Tree tree;
    const Value effective = config::EffectiveArgs(name, args, legacy_, tree);
    if (effective.is_null()) return;
    out_.StartObject();
    Put("name", name);
    Put("args", effective);
    out_.EndObject();
  }

  void Write(const config::Extender& extender) {
    out_.StartObject();
    Put("urlPrefix", extender.url_prefix);
    PutUnlessEmpty("filterVerb", extender.filter_verb);
    PutUnlessEmpty("preemptVerb", extender.preempt_verb);
    PutUnlessEmpty("prioritizeVerb", extender.prioritize_verb);
    PutUnlessEmpty("bindVerb", extender.bind_verb);
    Put("weight", extender.weight);
    Put("enableHTTPS", extender.enable_https);
    if (const auto& tls = extender.tls) {
      PutMap("tlsConfig", [&] {
        Put("insecure", tls->insecure);
        PutUnlessEmpty("serverName", tls->server_name);
        PutUnlessEmpty("certFile", tls->cert_file);
        PutUnlessEmpty("keyFile", tls->key_file);
        PutUnlessEmpty("caFile", tls->ca_file);
        PutUnlessEmpty("certData", config::ToBase64(tls->cert_data));
        PutUnlessEmpty("keyData", config::ToBase64(tls->key_data));
        PutUnlessEmpty("caData", config::ToBase64(tls->ca_data));
      });
    }
    Put("httpTimeout", extender.http_timeout.ToString());
    Put("nodeCacheCapable", extender.node_cache_capable);
    Put("managedResources", extender.managed_resources);
    Put("ignorable", extender.ignorable);
    out_.EndObject();
  }

  void Write(const config::ManagedResource& resource) {
    out_.StartObject();
    Put("name", resource.name);
    Put("ignoredByScheduler", resource.ignored_by_scheduler);
    out_.EndObject();
  }

  template <typename Fill>
  void PutMap(std::string_view key, Fill fill) {
    Write(key);
    out_.StartObject();
    fill();
    out_.EndObject();
  }
  template <typename Fill>
  void PutList(std::string_view key, Fill fill) {
    Write(key);
    out_.StartArray();
    fill();
    out_.EndArray();
  }

 private:
  bool legacy_;
};

}  // namespace

std::string ConfigurationToJson(const config::Configuration& configuration,
                                std::span<const config::ResolvedPlugins> plugins, bool legacy) {
  Writer writer(legacy);
  writer.Write(configuration, plugins);
  return writer.Take();
}

}  // namespace schedlab::result
