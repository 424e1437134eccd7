// A profile's runtime: how it is built, and what it makes of its plugins' answers at each extension point.
#include "framework/framework.h"

#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/resolve_plugins.h"
#include "config/sections.h"
#include "scheduler/node_search.h"
#include "suite/executors/rig.h"

namespace schedlab::conformance {
namespace {

using cluster::NodeId;
using document::Value;
using framework::Cycle;
using framework::Status;

// The points that take one node are given this one.
constexpr NodeId kNode = 0;

Status CallPreFilter(Cycle& cycle, Json& out) {
  const framework::PreFilterResult result = cycle.framework().RunPreFilter(cycle);
  out["nodeNames"] = result.only ? Json(std::vector(result.only->begin(), result.only->end())) : Json("all");
  return result.status;
}

Status CallFilter(Cycle& cycle, framework::FilterMode mode, Json& out) {
  framework::Diagnosis diagnosis;
  uint64_t nodes = cluster::NodeSet::BitOf(kNode);
  cycle.framework().RunFilter(cycle, 0, {&nodes, 1}, diagnosis, mode);
  out["filterByPlugin"] = Json::Map();
  for (const framework::Rejection& one : diagnosis.rejections())
    out["filterByPlugin"][one.plugin] = ToJson({one.code, {std::string(one.message)}});
  return diagnosis.StatusOf(kNode);
}

Status CallScore(Rig& rig, Cycle& cycle, Json& out) {
  std::vector<NodeId> nodes(cycle.nodes().count());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::vector<int64_t> totals;
  std::vector<framework::PluginScores> breakdown;
  Status status = cycle.framework().RunScore(cycle, nodes, totals, &breakdown);
  if (status.ok()) rig.AddScores(nodes, breakdown, totals, out);
  return status;
}

// Nothing if there is no such call.
std::optional<Status> MakeCall(std::string_view call, Rig& rig, Cycle& cycle, framework::FilterMode mode,
                               Json& out) {
  framework::Framework& runtime = cycle.framework();
  if (call == "PreEnqueue") return runtime.RunPreEnqueue(cycle);
  if (call == "PreFilter") return CallPreFilter(cycle, out);
  if (call == "AddPod" || call == "RemovePod")
    return runtime.RunPreFilterExtensions(cycle, /*other=*/0, kNode, call == "AddPod" ? 1 : -1);
  if (call == "Filter") return CallFilter(cycle, mode, out);
  if (call == "PostFilter") {
    framework::PostFilterResult result;
    return runtime.RunPostFilter(cycle, {}, result);
  }
  if (call == "Score") return CallScore(rig, cycle, out);
  if (call == "Reserve") return runtime.RunReserve(cycle, kNode);
  if (call == "Permit") return runtime.RunPermit(cycle, kNode);
  if (call == "PreBind") return runtime.RunPreBind(cycle, kNode);
  if (call == "Bind") return runtime.RunBind(cycle, kNode);
  if (call == "Unreserve") {
    runtime.RunUnreserve(cycle, kNode);
  } else if (call == "PostBind") {
    runtime.RunPostBind(cycle, kNode);
  } else {
    return std::nullopt;
  }
  return Status();
}

Json RunFramework(Case& test) {
  const auto calls = test.As<std::vector<Value>>(test.Require("calls"));
  const auto mode = test.Get<bool>("runAllFilters") ? framework::FilterMode::kRunAll
                                                    : framework::FilterMode::kFirstRejection;
  Rig rig(test);
  if (rig.cluster().nodes().count() == 0) test.Fail({}, "this run needs a node");
  Cycle cycle = rig.Begin();
  Json out = Json::Map();
  for (const Value call : calls) {
    const std::optional<Status> status = MakeCall(call.text(), rig, cycle, mode, out);
    if (!status) test.Fail(call, "there is no such call");
    std::string key(call.text());
    key[0] = static_cast<char>(key[0] - 'A' + 'a');
    out[key] = ToJson(*status);
    out["failedPlugin"] = status->ok() ? "" : status->plugin;
  }
  rig.AddCalls(rig.handle(), out);
  return out;
}

Json PluginsByPoint(const config::ResolvedPlugins& resolved) {
  Json points = Json::Map();
  for (size_t i = 0; i < resolved.size(); ++i) {
    const auto point = static_cast<config::ExtensionPoint>(i);
    for (const config::Plugin& plugin : resolved[i]) {
      const bool weighted = point == config::ExtensionPoint::kScore;
      points[KeyOf(point)].Append(weighted ? Json::Map({{plugin.name, plugin.weight}}) : Json(plugin.name));
    }
  }
  return points;
}

Json RunProfiles(Case& test) {
  const bool legacy = test.Get<bool>("legacy");
  const auto args_of = test.Get<std::vector<std::string>>("argsOf");
  const auto node_count = test.Get<int32_t>("nodeCount");
  if (node_count < 0) test.Fail(test["nodeCount"], "must not be negative");
  framework::Registry registry = AllPlugins();
  const Value written = ReadPlugins(test, registry);
  Profiles built = TryProfiles(test, written, registry, legacy);

  Json out = Json::Map({{"errors", Json::List()}, {"profiles", Json::List()}});
  for (const Diagnostic& diagnostic : built.diagnostics) {
    if (diagnostic.severity == Severity::kError) out["errors"].Append(diagnostic.message);
  }
  if (built.profiles.empty()) return out;
  const config::Configuration& configuration = *built.configuration;
  for (const scheduler::Profile& profile : built.profiles) out["profiles"].Append(profile.scheduler_name);
  out["extenders"] = Json::List();
  for (const config::Extender& extender : configuration.extenders)
    out["extenders"].Append(extender.url_prefix);
  out["plugins"] =
      PluginsByPoint(ResolvePlugins(configuration, registry.Catalog(), built.diagnostics)->front());
  for (const std::string& name : args_of)
    out["args"][name] = Json::Of(configuration.profiles.front().args.Effective(name, test.NewTree()));
  const int32_t percentage = built.profiles.front().percentage_of_nodes_to_score;
  out["percentageOfNodesToScore"] = percentage;
  out["nodesToFind"] = scheduler::NumFeasibleNodesToFind(percentage, static_cast<size_t>(node_count));
  return out;
}

const Executor kFramework("framework", RunFramework);
const Executor kProfiles("profiles", RunProfiles);

}  // namespace
}  // namespace schedlab::conformance
