#include "result/summarize.h"

#include <set>
#include <string_view>
#include <vector>

#include "config/sections.h"
#include "document/encoder.h"
#include "document/text.h"

namespace schedlab::result {
namespace {

using document::Encoder;
using document::Value;

// As they were written, but for the kind of lock: v1 knows only its default.
void PutProcessSettings(Encoder& out, Value root) {
  if (root["leaderElection"].size() > 0) {
    out.Put("leaderElection", [&] {
      for (const Value member : root["leaderElection"])
        member.key() == "resourceLock" ? out.Put(member.key(), "leases") : out.Put(member.key(), member);
    });
  }
  for (const char* key :
       {"clientConnection", "enableProfiling", "enableContentionProfiling", "delayCacheUntilActive"}) {
    if (!root[key].is_null()) out.Put(key, root[key]);
  }
}

void PutPlugins(Encoder& out, std::string_view key, const std::vector<config::Plugin>& plugins,
                bool weighted) {
  out.PutList(key, [&] {
    for (const config::Plugin& plugin : plugins) {
      out.Write([&] {
        out.Put("name", plugin.name);
        if (weighted) out.Put("weight", plugin.weight);
      });
    }
  });
}

void PutProfile(Encoder& out, const config::Profile& profile, const config::ResolvedPlugins& plugins) {
  out.Put("schedulerName", profile.scheduler_name);
  out.Put("percentageOfNodesToScore", profile.percentage_of_nodes_to_score);
  std::set<std::string_view> names;
  for (const auto& [name, args] : profile.args.written) names.insert(name);
  out.Put("plugins", [&] {
    out.Put("multiPoint", [&] { PutPlugins(out, "disabled", {config::Plugin{"*"}}, false); });
    for (size_t i = 0; i < plugins.size(); ++i) {
      if (plugins[i].empty()) continue;
      const auto point = static_cast<config::ExtensionPoint>(i);
      out.Put(KeyOf(point),
              [&] { PutPlugins(out, "enabled", plugins[i], point == config::ExtensionPoint::kScore); });
      for (const config::Plugin& plugin : plugins[i]) names.insert(plugin.name);
    }
  });
  out.PutList("pluginConfig", [&] {
    for (const std::string_view name : names) {
      document::Tree tree;
      const Value effective = profile.args.Effective(name, tree);
      if (effective.is_null()) continue;
      out.Write([&] {
        out.Put("name", name);
        out.Put("args", effective);
      });
    }
  });
}

void PutExtender(Encoder& out, const config::Extender& extender) {
  out.Put("urlPrefix", extender.url_prefix);
  out.PutUnlessEmpty("filterVerb", extender.filter_verb);
  out.PutUnlessEmpty("preemptVerb", extender.preempt_verb);
  out.PutUnlessEmpty("prioritizeVerb", extender.prioritize_verb);
  out.PutUnlessEmpty("bindVerb", extender.bind_verb);
  out.Put("weight", extender.weight);
  out.Put("enableHTTPS", extender.enable_https);
  if (const auto& tls = extender.tls) {
    out.Put("tlsConfig", [&] {
      out.Put("insecure", tls->insecure);
      out.PutUnlessEmpty("serverName", tls->server_name);
      out.PutUnlessEmpty("certFile", tls->cert_file);
      out.PutUnlessEmpty("keyFile", tls->key_file);
      out.PutUnlessEmpty("caFile", tls->ca_file);
      out.PutUnlessEmpty("certData", document::ToBase64(tls->cert_data));
      out.PutUnlessEmpty("keyData", document::ToBase64(tls->key_data));
      out.PutUnlessEmpty("caData", document::ToBase64(tls->ca_data));
    });
  }
  out.Put("httpTimeout", extender.http_timeout.ToString());
  out.Put("nodeCacheCapable", extender.node_cache_capable);
  out.PutList("managedResources", [&] {
    for (const config::ManagedResource& resource : extender.managed_resources) {
      out.Write([&] {
        out.Put("name", resource.name);
        out.Put("ignoredByScheduler", resource.ignored_by_scheduler);
      });
    }
  });
  out.Put("ignorable", extender.ignorable);
}

}  // namespace

std::string ConfigurationToJson(const config::Configuration& configuration,
                                std::span<const config::ResolvedPlugins> plugins) {
  return document::JsonObject([&](Encoder& out) {
    out.Put("apiVersion", config::kApiVersion);
    out.Put("kind", config::kKind);
    PutProcessSettings(out, configuration.origin);
    out.Put("parallelism", configuration.parallelism);
    out.Put("percentageOfNodesToScore", configuration.percentage_of_nodes_to_score);
    out.Put("podInitialBackoffSeconds", configuration.pod_initial_backoff_seconds);
    out.Put("podMaxBackoffSeconds", configuration.pod_max_backoff_seconds);
    out.PutList("profiles", [&] {
      for (size_t i = 0; i < plugins.size(); ++i)
        out.Write([&] { PutProfile(out, configuration.profiles[i], plugins[i]); });
    });
    if (configuration.extenders.empty()) return;
    out.PutList("extenders", [&] {
      for (const config::Extender& extender : configuration.extenders)
        out.Write([&] { PutExtender(out, extender); });
    });
  });
}

}  // namespace schedlab::result
