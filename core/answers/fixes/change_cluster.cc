// Remedies that change nodes and storage, and leave the pod's wishes alone.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "answers/fixes/remedy.h"
#include "api/names.h"
#include "api/well_known.h"
#include "document/scalar.h"
#include "explain/wording.h"

namespace schedlab::fixes {
namespace {

using Kind = explain::Rule::Kind;
using enum Operation::Kind;

// Whether a node is blocked by what it holds or what has befallen it, so that a new one would not be.
bool SparesNewNode(const explain::Rule& rule) {
  if (rule.kind == Kind::kTaint) return IsConditionTaint(rule.key);
  if (rule.kind == Kind::kOther) return rule.shown.message.find("max volume count") != std::string::npos;
  if (rule.kind >= Kind::kAntiAffinity && rule.kind <= Kind::kSpread) return rule.key == api::kLabelHostname;
  return rule.kind == Kind::kCordon || rule.kind >= Kind::kHostPort;
}

Remedy GrowPool(const Patient& patient, const Document& pool) {
  const int64_t count =
      pool.value["count"].is_null() ? 1 : document::ToInteger(pool.value["count"].text()).value_or(0);
  const auto sized = [pool, count](size_t size) {
    return Change{fmt::format("Add {} to {}", explain::Counted(size + 1, "node"), pool.name),
                  {{kSet, pool.value, "count", std::to_string(count + 1 + static_cast<int64_t>(size))}}};
  };
  // Only every so many of the new nodes are in the zone that is short.
  const size_t zones = std::max<size_t>(pool.value["zones"].size(), 1);
  return {"nodes", pool.name, cost::kNewNode, pool, sized, patient.waiting * zones};
}

template <typename Map, typename Show>
std::string FlowMap(const Map& map, Show show) {
  std::vector<std::string> members;
  members.reserve(map.size());
  for (const auto& [key, value] : map) members.push_back(Quoted(key) + ": " + Quoted(show(value)));
  return "{" + api::Join(members, ", ") + "}";
}

// A NodePool's members after `count`, for nodes like this one when it was new.
std::string PoolLike(api::Node node) {
  api::StringMap& labels = node.metadata.labels;
  labels.Erase(api::kLabelHostname);
  labels.Erase(api::kLabelNodePool);
  if (labels.Get(api::kLabelOs) == "linux") labels.Erase(api::kLabelOs);
  if (labels.Get(api::kLabelArch) == "amd64") labels.Erase(api::kLabelArch);
  std::string members =
      "allocatable: " + FlowMap(node.allocatable, [](const api::Quantity& one) { return one.ToString(); });
  if (!labels.empty()) members += ", labels: " + FlowMap(labels, [](const std::string& one) { return one; });
  std::vector<std::string> taints;
  for (const api::Taint& taint : node.taints) {
    if (IsConditionTaint(taint.key)) continue;
    taints.push_back(fmt::format("{{key: {}, {}effect: {}}}", Quoted(taint.key),
                                 taint.value.empty() ? "" : "value: " + Quoted(taint.value) + ", ",
                                 taint.effect));
  }
  return taints.empty() ? members : members + ", taints: [" + api::Join(taints, ", ") + "]";
}

// Gives the node more of whatever it is too small in, and says so.
std::vector<std::string> Enlarge(const framework::Cycle& cycle, api::Node& node) {
  const cluster::ResourceNames& names = cycle.cluster().pods().resources();
  std::vector<std::string> differences;
  for (const auto [resource, needed] : cycle.info().requests.needed) {
    if (needed <= cluster::ResourceNames::AmountOf(resource, node.allocatable.Get(names[resource]))) continue;
    // Machines come in powers of two.
    const int64_t unit = resource == cluster::kCpu ? 1000 : 1;
    const auto units = static_cast<uint64_t>(((std::min(needed, INT64_MAX / 4) - 1) / unit) + 1);
    const std::string amount = names.Format(resource, static_cast<int64_t>(std::bit_ceil(units)) * unit);
    node.allocatable[names[resource]] = *api::Quantity::Parse(amount);
    differences.push_back(fmt::format("with {} {}", amount, names[resource]));
  }
  return differences;
}

std::string UnusedPoolName(const Patient& patient, const cluster::NodeTable& nodes) {
  const std::vector<Document> pools = patient.documents.pools();
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? "extra" : fmt::format("extra{}", number);
    if (std::ranges::find(pools, "nodepool/" + name, &Document::name) == pools.end() &&
        nodes.Find(name + "-0") == cluster::kNoNode) {
      return name;
    }
  }
}

void RemoveTaint(const Document& document, const api::Node& node, const std::string& taint, Change& change) {
  const auto found = std::ranges::find(node.taints, taint, &api::Taint::ToString);
  const document::Value written =
      document.Is("node") ? document.value["spec"]["taints"] : document.value["taints"];
  const auto index = static_cast<size_t>(found - node.taints.begin());
  if (index < written.size())
    change.operations.push_back(
        {kRemove, document.value, fmt::format("{}taints[{}]", document.Is("node") ? "spec." : "", index)});
}

}  // namespace

bool IsConditionTaint(std::string_view taint) {
  constexpr auto kPrefixes =
      std::to_array<std::string_view>({"node.kubernetes.io/", "node.cloudprovider.kubernetes.io/",
                                       "ToBeDeletedByClusterAutoscaler", "karpenter.sh/"});
  return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return taint.starts_with(prefix); });
}

void ChangeNode(const Patient& patient, const Complaint& complaint, Remedies& out) {
  const explain::Rule& rule = complaint.rule;
  if (rule.kind != Kind::kCordon && rule.kind != Kind::kTaint && rule.kind != Kind::kNodeSelector) return;
  const api::Node& node = complaint.node();
  const auto document = patient.documents.Of(node.metadata);
  if (!document) return;
  const std::string& name = node.metadata.name;
  if (rule.kind == Kind::kCordon && document->value["spec"]["unschedulable"].exists()) {
    Change change{
        "Uncordon " + name, {{kRemove, document->value, "spec.unschedulable"}}, "kubectl uncordon " + name};
    RemoveTaint(*document, node, std::string(api::kTaintUnschedulable) + ":NoSchedule", change);
    out.push_back(Remedy::Of("uncordon", name, cost::kSetting, *document, std::move(change)));
  } else if (rule.kind == Kind::kTaint && !IsConditionTaint(rule.key) &&
             rule.key.find("kubernetes.io/") == std::string::npos) {
    Change change{fmt::format("Remove the taint {} from {}", rule.key, document->name),
                  {},
                  fmt::format("kubectl taint node {} {}-", name, rule.key)};
    RemoveTaint(*document, node, rule.key, change);
    if (change.operations.empty()) return;
    out.push_back(Remedy::Of("untaint", name + rule.key, cost::kIntrusive, *document, std::move(change)));
    out.back().warning = "Any pod may then go there.";
  } else if (rule.kind == Kind::kNodeSelector && !node.metadata.labels.Has(rule.key) &&
             rule.key.find("kubernetes.io/") == std::string::npos) {
    const std::string value = patient.pod().spec->node_selector.Get(rule.key);
    const std::string field = fmt::format("{}labels[{}]", document->Is("node") ? "metadata." : "", rule.key);
    out.push_back(Remedy::Of("label", name + rule.key, cost::kNewNode, *document,
                             {fmt::format("Label {} with {}={}", document->name, rule.key, value),
                              {{kSet, document->value, field, Quoted(value)}},
                              fmt::format("kubectl label node {} {}={}", name, rule.key, value)}));
  }
}

void AddNodes(const Patient& patient, const Complaint& complaint, Remedies& out) {
  const explain::Rule& rule = complaint.rule;
  const bool needs_zone = rule.key == api::kLabelZone &&
                          (rule.kind == Kind::kAntiAffinity ||
                           (rule.kind == Kind::kSpread &&
                            patient.pod().spec->topology_spread_constraints[rule.index].min_domains > 1));
  if (patient.document.Is("daemonset") || (!needs_zone && !SparesNewNode(rule))) return;
  const auto document = patient.documents.Of(complaint.node().metadata);
  if (!document) return;
  api::Node node = complaint.node();
  std::vector<std::string> differences = Enlarge(complaint.cycle, node);
  if (needs_zone) {
    node.metadata.labels[api::kLabelZone] = "new-zone";
    differences.emplace_back("in a new zone");
  }
  if (differences.empty() && document->Is("nodepool")) {
    out.push_back(GrowPool(patient, *document));
    return;
  }
  const std::string like =
      node.metadata.name + (differences.empty() ? "" : ", but " + explain::Listed(differences));
  const auto sized = [like, after = document->value, name = UnusedPoolName(patient, complaint.cycle.nodes()),
                      members = PoolLike(node)](size_t size) {
    return Change{
        fmt::format("Add {} like {}", explain::Counted(size + 1, "node"), like),
        {{kAddAfter, after, "",
          fmt::format("{{apiVersion: schedlab/v1, kind: NodePool, metadata: {{name: {}}}, count: {}, {}}}",
                      name, size + 1, members)}}};
  };
  out.push_back(
      {"nodes", like, cost::kNewNode + (differences.empty() ? 0 : 10), *document, sized, patient.waiting});
}

void GrowEmptyPools(const Patient& patient, Remedies& out) {
  for (const Document& pool : patient.documents.pools()) {
    if (pool.value["count"].text() == "0") out.push_back(GrowPool(patient, pool));
  }
}

void MendClaim(const Patient& patient, const Complaint& complaint, Remedies& out) {
  const explain::Rule& rule = complaint.rule;
  if (rule.kind != Kind::kClaim) return;
  const api::Objects& objects = patient.input.admitted.objects;
  const cluster::Storage& storage = complaint.cycle.cluster().storage();
  const std::string& home = patient.pod().metadata.namespace_name;
  const auto& claim = storage.FindClaim(home, rule.key);
  std::vector<std::string_view> names;
  if (!claim) {
    for (const auto& one : objects.All<api::PersistentVolumeClaim>()) {
      if (one->metadata.namespace_name == home) names.emplace_back(one->metadata.name);
    }
    const std::string_view meant = document::Closest(rule.key, names);
    if (meant.empty()) return;
    const std::string field = fmt::format("volumes[name={}].persistentVolumeClaim.claimName",
                                          patient.pod().spec->volumes[rule.index].name);
    out.push_back(Remedy::Of(
        "claim", rule.key, cost::kSlip, patient.document,
        {fmt::format("Change the claim of {} from {} to {}", patient.document.name, rule.key, meant),
         {patient.Set(field, Quoted(meant))}}));
    return;
  }

  if (const auto& storage_class = storage.FindClass(claim->ClassName())) {
    const auto document = patient.documents.Of(storage_class->metadata);
    if (!document) return;
    out.push_back(Remedy::Of(
        "binding", document->name, cost::kSetting, *document,
        {fmt::format("Let {} wait for the pod before it makes a volume", document->name),
         {{kSet, document->value, "volumeBindingMode", std::string(api::kWaitForFirstConsumer)}}}));
    out.back().warning =
        "A cluster does not let that be changed in a StorageClass: delete it and make it again.";
    return;
  }
  std::optional<Document> document = patient.documents.Of(claim->metadata);
  std::string field = "spec.storageClassName";
  if (!document) {
    size_t index = 0;
    for (const document::Value one : patient.document.value["spec"]["volumeClaimTemplates"]) {
      if (rule.key == fmt::format("{}-{}", one["metadata"]["name"].text(), patient.pod().metadata.name)) {
        document = patient.document;
        field = fmt::format("spec.volumeClaimTemplates[{}].spec.storageClassName", index);
      }
      ++index;
    }
    if (!document) return;
  }
  for (const auto& one : objects.All<api::StorageClass>()) names.emplace_back(one->metadata.name);
  const std::string_view meant = document::Closest(claim->ClassName(), names);
  for (const std::string_view name : names) {
    out.push_back(Remedy::Of("class", fmt::format("{} {} {}", document->name, field, name),
                             name == meant ? cost::kSlip : cost::kAdjust, *document,
                             {fmt::format("Use the StorageClass {} for {}", name, document->name),
                              {{kSet, document->value, field, Quoted(name)}}}));
    out.back().warning = "A cluster does not let a claim change its class: delete it and make it again.";
  }
}

}  // namespace schedlab::fixes
