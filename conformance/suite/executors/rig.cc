#include "suite/executors/rig.h"

#include <algorithm>
#include <bitset>
#include <string>
#include <string_view>
#include <utility>

#include "api/names.h"
#include "config/configuration.h"
#include "config/sections.h"
#include "plugins/stand_in/stand_ins.h"
#include "scheduler/extenders/connect.h"
#include "scheduler/extenders/transport.h"

namespace schedlab::conformance {
namespace {

using config::ExtensionPoint;
using document::Field;
using document::Tree;
using document::Type;
using document::Value;
using Points = std::bitset<config::kExtensionPointCount>;

struct ListedPlugin {
  std::string name;
  Points points;
  Value weight;
  Value args;
};

std::string_view PointKey(size_t point) { return KeyOf(static_cast<ExtensionPoint>(point)); }

Points ReadPoints(Case& test, Value keys) {
  Points points;
  for (const Value key : keys) {
    size_t point = 0;
    while (point < points.size() && PointKey(point) != key.text()) ++point;
    if (point == points.size()) test.Fail(key, "there is no such extension point");
    points.set(point);
  }
  if (points.none()) test.Fail(keys, "`at` must list extension points, such as [preFilter, filter]");
  return points;
}

ListedPlugin ReadPlugin(Case& test, Value value, framework::Registry& registry) {
  ListedPlugin plugin{std::string(value.text())};
  Value at;
  if (value.type() != Type::kString) {
    test.Read(value, [&](Field field) {
      field.Read(
          {{"name", plugin.name}, {"weight", plugin.weight}, {"args", plugin.args}, {"at", at}, "rules"});
      if (value["rules"].exists())
        registry.Add(plugin.name, plugins::ReadStandInPlugin(field["rules"], plugin.name));
    });
  }
  const auto entry = registry.entries().find(plugin.name);
  if (entry == registry.entries().end())
    test.Fail(value, "there is no such plugin; a stand-in needs `rules`");
  plugin.points = at.exists() ? ReadPoints(test, at) : entry->second.points;
  return plugin;
}

void WriteEntry(std::string_view name, Value extra, Tree& out) {
  out.Open({}, Type::kMap);
  out.Add("name", Type::kString, name);
  if (extra.exists()) out.Copy(extra.key(), extra);
  out.Close();
}

void WriteProfile(std::vector<ListedPlugin> listed, Tree& out) {
  for (const auto& [name, point] :
       {std::pair("PrioritySort", ExtensionPoint::kQueueSort), {"DefaultBinder", ExtensionPoint::kBind}}) {
    const Points needed = Points().set(static_cast<size_t>(point));
    if (std::ranges::none_of(listed, [&](const ListedPlugin& one) { return (one.points & needed).any(); }))
      listed.push_back({name, needed});
  }
  out.Open({}, Type::kMap);
  out.Open("plugins", Type::kMap);
  out.Open("multiPoint", Type::kMap);
  out.Open("disabled", Type::kList);
  WriteEntry("*", {}, out);
  out.Close();
  out.Close();
  for (size_t point = 0; point < config::kExtensionPointCount; ++point) {
    out.Open(PointKey(point), Type::kMap);
    out.Open("enabled", Type::kList);
    for (const ListedPlugin& plugin : listed) {
      if (plugin.points[point]) WriteEntry(plugin.name, plugin.weight, out);
    }
    out.Close();
    out.Close();
  }
  out.Close();
  out.Open("pluginConfig", Type::kList);
  for (const ListedPlugin& plugin : listed) {
    if (plugin.args.exists()) WriteEntry(plugin.name, plugin.args, out);
  }
  out.Close();
  out.Close();
}

// Gives every call the same reply, and keeps the requests.
class CannedTransport : public ExtenderTransport {
 public:
  CannedTransport(Value reply, std::shared_ptr<Json> requests)
      : reply_(Json::Of(reply).ToString()), requests_(std::move(requests)) {}

  Reply Post(const config::Extender&, const std::string&, const std::string& json) override {
    requests_->Append(Json::Parse(json));
    return {200, reply_};
  }

 private:
  std::string reply_;
  std::shared_ptr<Json> requests_;
};

// The sample count of each series of a histogram, by its labels. One whose samples took no time is left out.
Json SampleCounts(const std::string& metrics, const std::string& name) {
  Json counts = Json::Map();
  bool took_time = false;
  for (const std::string& line : api::Split(metrics, "\n")) {
    const std::string value = line.substr(line.rfind(' ') + 1);
    if (line.starts_with(name + "_sum{")) took_time = value != "0";
    if (!line.starts_with(name + "_count{") || !took_time) continue;
    const std::vector<std::string> parts = api::Split(line, "\"");
    Json* at = &counts;
    for (size_t i = 1; i < parts.size(); i += 2) at = &(*at)[parts[i]];
    *at = std::stoll(value);
  }
  return counts;
}

}  // namespace

Value ReadPlugins(Case& test, framework::Registry& registry) {
  std::vector<ListedPlugin> listed;
  for (const Value value : test.Get<std::vector<Value>>("plugins"))
    listed.push_back(ReadPlugin(test, value, registry));
  const Value written = test["configuration"];
  if (written["profiles"].exists()) return written;
  if (written.exists() && written.type() != Type::kMap) test.Fail(written, "must be a map");
  Tree& tree = test.NewTree();
  const Value whole = tree.Open({}, Type::kMap);
  for (const Value member : written) tree.Copy(member.key(), member);
  tree.Open("profiles", Type::kList);
  WriteProfile(std::move(listed), tree);
  tree.Close();
  tree.Close();
  return whole;
}

Rig::Rig(Case& test) : World(test) {
  framework::Registry registry = AllPlugins();
  const Value configuration = ReadPlugins(test, registry);
  profiles_ = RequireProfiles(test, configuration, Logged(registry, log_));
  for (const Value value : test.Get<std::vector<Value>>("extenders"))
    handle().extenders.push_back(ReadExtender(test, value));
  handle().metrics.emplace([now = int64_t{0}]() mutable { return ++now; });
}

framework::Extender Rig::ReadExtender(Case& test, Value value) {
  const Value rules = value["rules"];
  if (rules.exists() == value["reply"].exists())
    test.Fail(value, "an extender needs either `rules` or `reply`");
  Tree& tree = test.NewTree();
  const Value settings = tree.OpenLike({}, value);
  for (const Value member : value) {
    if (member.key() != "rules" && member.key() != "reply") tree.Copy(member.key(), member);
  }
  for (const Value section : rules) tree.AddLike(std::string(section.key()) + "Verb", section.key(), section);
  tree.Close();

  framework::Extender extender{test.As<config::Extender>(settings)};
  if (rules.exists()) {
    test.Read(rules, [&](Field field) {
      extender.endpoint = plugins::ReadStandInExtender(field, extender.config.url_prefix);
    });
  } else {
    extender.endpoint =
        scheduler::NewWireEndpoint(std::make_shared<CannedTransport>(value["reply"], requests_));
  }
  extender.endpoint = Logged(extender.endpoint, log_);
  return extender;
}

cluster::NodeId Rig::NodeOfKey(const Case& test, Value member) {
  const cluster::NodeId node = cluster().nodes().Find(member.key());
  if (node == cluster::kNoNode) test.Fail(member, "there is no such node");
  return node;
}

Json Rig::NodeNames(std::span<const cluster::NodeId> nodes) {
  Json names = Json::List();
  for (const cluster::NodeId node : nodes) names.Append(cluster().nodes().NameOf(node));
  return names;
}

Json Rig::PodNames(std::span<const cluster::PodId> pods) {
  Json names = Json::List();
  for (const cluster::PodId pod : pods) names.Append(cluster().pods()[pod].pod->metadata.name);
  return names;
}

Json Rig::Describe(const std::vector<framework::PreemptionCandidate>& candidates) {
  Json by_node = Json::Map();
  for (const framework::PreemptionCandidate& candidate : candidates) {
    Json& one = by_node[cluster().nodes().NameOf(candidate.node)];
    one["victims"] = PodNames(candidate.victims);
    if (candidate.budget_violations != 0) one["budgetViolations"] = candidate.budget_violations;
  }
  return by_node;
}

void Rig::AddScores(std::span<const cluster::NodeId> nodes,
                    const std::vector<framework::PluginScores>& breakdown, const std::vector<int64_t>& totals,
                    Json& out) {
  out["scores"] = Json::Map();
  out["totals"] = Json::Map();
  for (size_t i = 0; i < totals.size(); ++i) {
    const std::string& node = cluster().nodes().NameOf(nodes[i]);
    for (const framework::PluginScores& one : breakdown)
      out["scores"][one.plugin][node] = one.normalized[i] * one.weight;
    out["totals"][node] = totals[i];
  }
}

void Rig::AddCalls(const framework::Handle& handle, Json& out) const {
  out["called"] = Json::Map();
  for (const auto& [call, names] : *log_) out["called"][call] = names;
  const auto filters = log_->find("Filter");
  out["filterCalls"] =
      filters == log_->end() ? 0 : std::ranges::count(filters->second, filters->second.front());
  out["requests"] = *requests_;
  const std::string metrics = handle.metrics->ToText();
  out["pointMetrics"] = SampleCounts(metrics, "scheduler_framework_extension_point_duration_seconds");
  out["pluginMetrics"] = SampleCounts(metrics, "scheduler_plugin_execution_duration_seconds");
  out["permitWaitMetrics"] = SampleCounts(metrics, "scheduler_permit_wait_duration_seconds");
}

}  // namespace schedlab::conformance
