#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/field_error.h"
#include "api/names.h"
#include "api/object.h"
#include "document/parse.h"
#include "document/schema.h"
#include "share/hider.h"

// Lists the positions that a kind has, and writes a valid object with a given value in one of them.
namespace schedlab::share {

struct Site {
  std::string_view kind;
  std::string path;                // Pod.spec.containers[].env[].value, with `*` for any key of a map.
  std::vector<std::string> steps;  // Keys, and `[]` for a list's first element.
  std::string plugin;              // Whose arguments it is in.
};

inline std::vector<std::string_view> KindsToPlantIn() {
  std::vector<std::string_view> kinds;
  for (const api::Kind& kind : api::Kinds()) kinds.push_back(kind.name);
  for (const api::KindDescription& kind : api::OtherKinds()) kinds.push_back(kind.name);
  kinds.emplace_back("KarpenterNodePool");  // As the list of fields calls it.
  return kinds;
}

inline void AddSites(const document::Schemas& table, std::string_view types, const Site& site,
                     std::vector<Site>& sites) {
  sites.push_back(site);
  const auto descend = [&](const document::Schemas& in, std::string_view type, std::string_view step,
                           const std::string& plugin) {
    Site below = site;
    below.path += step == "[]" ? "[]" : "." + std::string(step);
    below.steps.emplace_back(step == "*" ? "memory" : step);
    below.plugin = plugin;
    AddSites(in, type, below, sites);
  };
  const auto add_fields = [&](const document::Schemas& in, std::string_view name, const std::string& plugin) {
    for (const document::Schema::Field& field : in.Find(name)->fields)
      descend(in, field.type, field.name, plugin);
  };
  for (const std::string& type : api::Split(types, "|")) {
    if (type.starts_with("[]") || type.starts_with("{}")) {
      descend(table, std::string_view(type).substr(2), type[0] == '[' ? "[]" : "*", site.plugin);
    } else if (site.path == "Load.template") {
      add_fields(document::KubernetesSchemas(), "PodTemplateSpec", site.plugin);
    } else if (table.Find(type) != nullptr) {
      add_fields(table, type, site.plugin);
    } else if (type == "args") {
      descend(table, "", "token", "Mine");
      for (const auto& [name, schema] : table.all()) {
        if (name.ends_with("Args")) add_fields(table, name, std::string(name.substr(0, name.size() - 4)));
      }
    }
  }
  if (site.path == fmt::format("{}.metadata.annotations", site.kind) && &table != &api::ReadSchemas())
    add_fields(api::ReadSchemas(), "Annotations", "");
}

// Of Kubernetes' stable kinds these are all the fields that it has, whether or not schedlab reads them.
inline std::vector<Site> SitesOf(std::string_view kind) {
  std::vector<Site> sites;
  const Site root{kind, std::string(kind)};
  if (api::FindKind(kind) != nullptr && !document::KubernetesTypeOf(kind).empty()) {
    AddSites(document::KubernetesSchemas(), document::KubernetesTypeOf(kind), root, sites);
  } else {
    AddSites(api::ReadSchemas(), kind, root, sites);
  }
  sites.erase(sites.begin());
  return sites;
}

inline std::string ValidYaml(const Site& site) {
  const std::string term = "{topologyKey: zone, labelSelector: {matchLabels: {app: b}}}";
  const std::string node_term = "{matchExpressions: [{key: disk, operator: In, values: [hdd]}]}";
  const std::string pod_spec = fmt::format(
      "{{containers: [{{name: c, image: app, ports: [{{containerPort: 80}}]}}], initContainers: [{{name: i, "
      "image: app}}], "
      "volumes: [{{name: v}}], tolerations: [{{key: k, value: v}}], "
      "topologySpreadConstraints: [{{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}}], "
      "affinity: {{"
      "nodeAffinity: {{preferredDuringSchedulingIgnoredDuringExecution: [{{weight: 1, preference: {}}}]}}, "
      "podAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: [{}]}}}}}}",
      node_term, term);
  const std::string restarts = site.kind.ends_with("Job") ? "{restartPolicy: Never, " : "{";
  const std::string pod_template =
      "template: {metadata: {labels: {app: a}}, spec: " + restarts + pod_spec.substr(1) + "}";
  const std::string claim = "accessModes: [ReadWriteOnce], ";
  const std::string extenders = "extenders: [{urlPrefix: 'http://e', filterVerb: filter}]";
  const std::string config = "config: [{opaque: {driver: d, parameters: {}}}]";
  const std::string devices =
      "devices: {requests: [{name: r, exactly: {deviceClassName: c}}], " + config + "}";
  const std::map<std::string_view, std::string> bodies = {
      {"DeviceClass", "spec: {" + config + "}"},
      {"ResourceSlice",
       "spec: {driver: d, nodeName: a, pool: {name: p, resourceSliceCount: 1}, devices: [{name: g}]}"},
      {"DeviceTaintRule", "spec: {taint: {key: k, effect: NoSchedule}}"},
      {"ResourceClaim", "spec: {" + devices + "}"},
      {"ResourceClaimTemplate", "spec: {spec: {" + devices + "}}"},
      {"Pod", "spec: " + pod_spec},
      {"Node",
       "spec: {unschedulable: true, taints: [{key: k, effect: NoSchedule}]}, status: {capacity: {cpu: 1}}"},
      {"Service", "spec: {selector: {app: b}}"},
      {"LimitRange", "spec: {limits: [{type: Container}]}"},
      {"PersistentVolume",
       "spec: {" + claim + "capacity: {storage: 1Gi}, csi: {driver: d, volumeHandle: h}}"},
      {"PersistentVolumeClaim", "spec: {" + claim + "resources: {requests: {storage: 1Gi}}}"},
      {"ReplicationController", "spec: {" + pod_template + "}"},
      {"Job", "spec: {" + pod_template + "}"},
      {"CronJob", "spec: {schedule: '@daily', jobTemplate: {spec: {" + pod_template + "}}}"},
      {"PodDisruptionBudget", "spec: {selector: {matchLabels: {app: b}}}"},
      {"RuntimeClass", "handler: h"},
      {"StorageClass", "provisioner: p"},
      {"CSINode", "spec: {drivers: [{name: d, nodeID: i}]}"},
      {"CSIStorageCapacity", "storageClassName: s"},
      {"VolumeAttachment", "spec: {attacher: d, nodeName: a, source: {persistentVolumeName: v}}"},
      {"NodePool", "allocatable: {cpu: 1}"},
      {"Load", site.path.starts_with("Load.trace")
                   ? "duration: 1h, trace: {file: t.csv, columns: {arrival: at}}"
                   : "rate: 1/h, duration: 1h"},
      {"Experiment", "policies: [{name: p}], sweep: {object: load/x, field: rate, values: [1/h]}"},
      {"StandInPlugin", "filter: []"},
      {"StandInExtender", "urlPrefix: 'http://e'"},
  };
  if (site.kind == "Autoscaler") return "{apiVersion: schedlab/v1, kind: Autoscaler}";
  if (site.kind == "KarpenterNodePool")
    return "{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: x}, spec: {template: {spec: "
           "{requirements: [{key: disk, operator: In, values: [hdd]}], taints: [{key: k, effect: "
           "NoSchedule}]}}}}";
  if (site.kind == "Scheduler")
    return "{apiVersion: config.openshift.io/v1, kind: Scheduler, metadata: {name: cluster}}";
  if (site.kind == "SchedulerConfiguration")
    return "{apiVersion: aks.azure.com/v1alpha1, kind: SchedulerConfiguration, metadata: {name: upstream}}";
  if (site.kind == "Policy")
    return "{apiVersion: v1, kind: Policy, priorities: [{name: Mine, weight: 1}], " + extenders + "}";
  if (site.kind == "KubeSchedulerConfiguration") {
    return fmt::format(
        "{{apiVersion: kubescheduler.config.k8s.io/v1, kind: {}, {}, profiles: [{{pluginConfig: [{{name: "
        "{}}}]}}]}}",
        site.kind, extenders, site.plugin.empty() ? "NodeAffinity" : site.plugin);
  }
  const api::Kind* kind = api::FindKind(site.kind);
  const std::string_view version = kind != nullptr ? kind->api_version : "schedlab/v1";
  std::string body =
      version == "apps/v1" ? "spec: {selector: {matchLabels: {app: a}}, " + pod_template + "}" : "";
  if (bodies.contains(site.kind)) body = bodies.at(site.kind);
  return fmt::format("{{apiVersion: {}, kind: {}, metadata: {{name: x}}, {}}}", version, site.kind, body);
}

// `base` in JSON, with `value` at the end of the steps.
inline std::string WithValue(document::Value base, std::span<const std::string> steps,
                             std::string_view value) {
  constexpr document::YamlStyle kAsJson{.json = true};
  if (steps.empty()) return value.empty() ? kAsJson.Flow(base) : std::string(value);
  if (steps[0] == "[]")
    return "[" + WithValue(base.size() > 0 ? *base.begin() : document::Value(), steps.subspan(1), value) +
           "]";
  std::string json = "{";
  for (const document::Value child : base) {
    if (child.key() != steps[0])
      json.append(kAsJson.String(child.key())).append(": ").append(kAsJson.Flow(child)).append(", ");
  }
  return json + kAsJson.String(steps[0]) + ": " + WithValue(base[steps[0]], steps.subspan(1), value) + "}";
}

inline std::string WithValue(const std::string& text, const std::vector<std::string>& steps,
                             std::string_view value) {
  Diagnostics none;
  return WithValue(*document::Parse("", text, none)->documents().begin(), steps, value);
}

// In JSON, which is far quicker to read.
inline const std::string& ValidObject(const Site& site) {
  static std::map<std::string, std::string> known;
  std::string& json =
      known[fmt::format("{} {}", site.kind, site.path.starts_with("Load.trace") ? "trace" : site.plugin)];
  if (json.empty()) json = WithValue(ValidYaml(site), {}, "");
  return json;
}

// `value` and the result are JSON.
inline std::string Plant(const Site& site, std::string_view value) {
  return WithValue(ValidObject(site), site.steps, value);
}

// The object as it is, or in one of the other places where it may stand.
inline std::string Wrap(const std::string& object, const Site& site, uint32_t choice) {
  const bool is_configuration = site.kind == "KubeSchedulerConfiguration" || site.kind == "Policy";
  if (is_configuration && choice % 4 == 0) {
    return R"({"apiVersion": "schedlab/v1", "kind": "Scenario", "configMap": "c"} )" +
           WithValue("{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}", {"data", "policy.cfg"},
                     api::Quote(object));
  }
  if (api::FindKind(site.kind) == nullptr) return object;
  switch (choice % 8) {
    case 0:
      return R"({"apiVersion": "v1", "kind": "List", "items": [)" + object + "]}";
    case 1:
      return R"({"apiVersion": "schedlab/v1", "kind": "Scenario", "steps": [{"apply": [)" + object + "]}]}";
    case 2:
      return site.path.ends_with("metadata") ? object : WithValue(object, {"metadata", "uid"}, R"("u")");
    case 3:
      return WithValue(WithValue(ValidObject(site), {"metadata", "uid"}, R"("u")"),
                       {"metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"},
                       api::Quote(object)) +
             ValidObject(site);
    case 4:
      return ValidObject(site) + object;
    default:
      return object;
  }
}

inline std::string AsBlockYaml(const std::string& json) {
  // The writer keeps on one line what stood on one.
  const std::string spread = api::Join(api::Split(api::Join(api::Split(json, "{"), "{\n"), "["), "[\n");
  Diagnostics none;
  return kYaml.Documents(document::Parse("", "---\n" + spread, none)->documents());
}

}  // namespace schedlab::share
