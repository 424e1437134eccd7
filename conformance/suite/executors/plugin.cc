// `run: plugin`, as docs/fixtures/plugin.md describes it.
#include <fmt/format.h>

#include <cctype>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/field_error.h"
#include "framework/diagnosis.h"
#include "framework/framework.h"
#include "suite/case.h"
#include "suite/executors/allocations.h"
#include "suite/executors/plugin_results.h"
#include "suite/profiles.h"
#include "suite/world.h"

namespace schedlab::conformance {
namespace {

using cluster::NodeId;
using cluster::NodeSet;
using cluster::PodId;
using document::Value;
using framework::Code;
using framework::Status;

// An entry of `calls`: a name, or a map from the name to an argument.
struct Call {
  std::string name;
  Value argument;
  Value origin;
  PodId added = 0;  // Of AddPod. Like a nominated pod, it is known before the cycle begins.
};

std::vector<Call> ReadCalls(Case& test) {
  std::vector<Call> calls;
  std::set<std::string> made;
  for (const Value entry : test.Get<std::vector<Value>>("calls")) {
    Call& call = calls.emplace_back(Call{.origin = entry});
    if (entry.type() == document::Type::kMap && entry.size() == 1) call.argument = *entry.begin();
    call.name = call.argument.exists() ? std::string(call.argument.key()) : test.As<std::string>(entry);
    const bool repeats = call.name == "AddPod" || call.name == "RemovePod";
    if (!made.insert(call.name).second && !repeats) test.Fail(entry, call.name + " is called twice");
    if (call.name == "NormalizeScore") continue;
    if (call.argument.exists() != (repeats || call.name == "Less"))
      test.Fail(entry, call.name + (call.argument.exists() ? " takes no argument" : " needs an argument"));
  }
  return calls;
}

// Without the words that the framework puts before a filter's error.
Status OwnStatus(const framework::Diagnosis& diagnosis, NodeId node) {
  constexpr std::string_view kWrapper = "running \"\" filter plugin: ";
  Status status = diagnosis.StatusOf(node);
  for (std::string& reason : status.reasons) {
    if (reason.starts_with(kWrapper)) reason.erase(0, kWrapper.size());
  }
  return status;
}

// The calls of one case.
class PluginRun {
 public:
  PluginRun(Case& test, World& world, framework::Framework& profile, Json& result)
      : test_(test), world_(world), profile_(profile), result_(result) {}

  void Make(const Call& call) {
    call_ = &call;
    const std::string& name = call.name;
    if (name == "PreEnqueue") {
      Give(Plugin<framework::PreEnqueuePlugin>().PreEnqueue(Cycle()));
    } else if (name == "Less") {
      Less();
    } else if (name == "PreFilter") {
      PreFilter();
    } else if (name == "AddPod" || name == "RemovePod") {
      ChangeNode(name == "AddPod");
    } else if (name == "Filter") {
      Filter();
    } else if (name == "PostFilter") {
      framework::PostFilterResult unused;
      Give(Plugin<framework::PostFilterPlugin>().PostFilter(Cycle(), diagnosis_, unused));
      AddBindings(world_, result_);
    } else if (name == "PreScore") {
      pre_score_ = Plugin<framework::PreScorePlugin>().PreScore(Cycle(), Feasible());
      Give(pre_score_);
    } else if (name == "Score" || name == "NormalizeScore") {
      Score(name == "NormalizeScore");
      AddDeviceCounts(world_, result_);
    } else if (name == "Reserve") {
      Give(Plugin<framework::ReservePlugin>().Reserve(Cycle(), ChosenNode()));
      AddBindings(world_, result_);
    } else if (name == "Unreserve") {
      Plugin<framework::ReservePlugin>().Unreserve(Cycle(), ChosenNode());
      AddBindings(world_, result_);
    } else if (name == "PreBind") {
      Give(Plugin<framework::PreBindPlugin>().PreBind(Cycle(), ChosenNode()));
      AddBindings(world_, result_);
    } else if (name == "Bind") {
      Give(Plugin<framework::BindPlugin>().Bind(Cycle(), ChosenNode()));
    } else {
      test_.Fail(call.origin, "there is no call " + api::Quote(name));
    }
  }

 private:
  template <typename Point>
  Point& Plugin() {
    const auto& enabled = profile_.plugins().At<Point>();
    if (enabled.empty())
      test_.Fail(call_->origin, fmt::format("{} has no {}", test_["plugin"].text(), call_->name));
    return *enabled.front().plugin;
  }

  framework::Cycle& Cycle() {
    if (!cycle_) cycle_.emplace(profile_.Begin(world_.handle(), world_.pod()));
    return *cycle_;
  }

  // The result's member for the present call.
  Json& Answer() {
    std::string key = call_->name;
    key[0] = static_cast<char>(std::tolower(key[0]));
    return result_[key];
  }
  void Give(const Status& status) { Answer() = ToJson(status); }

  const cluster::NodeTable& nodes() { return world_.cluster().nodes(); }

  NodeId ChosenNode() {
    if (!test_["node"].is_null()) return world_.FindNode(test_["node"]);
    if (nodes().count() == 0) test_.Fail(call_->origin, call_->name + " needs a node");
    return nodes().in_arrival_order().front();
  }

  std::vector<NodeId> Feasible() {
    if (test_["feasible"].is_null()) return nodes().in_arrival_order();
    std::vector<NodeId> feasible;
    for (const Value name : test_.Get<std::vector<Value>>("feasible"))
      feasible.push_back(world_.FindNode(name));
    return feasible;
  }

  void Less() {
    std::vector<framework::QueuedPod> pair;
    for (const Value entry : test_.As<std::vector<Value>>(call_->argument)) {
      api::Time timestamp;
      test_.Read(entry, [&](document::Field field) { field.Read({"pod", {"timestamp", timestamp}}); });
      const PodId pod = world_.cluster().CreatePod(DecodePod(test_, entry["pod"]));
      pair.push_back({&world_.cluster().pods()[pod], timestamp});
    }
    if (pair.size() != 2) test_.Fail(call_->argument, "Less takes two pods");
    Answer() = Plugin<framework::QueueSortPlugin>().Less(pair[0], pair[1]);
  }

  void PreFilter() {
    framework::NodeNames only;
    pre_filter_ = Plugin<framework::PreFilterPlugin>().PreFilter(Cycle(), only);
    Give(pre_filter_);
    result_["nodeNames"] = only ? Json(std::vector<std::string>(only->begin(), only->end())) : Json("all");
  }

  bool PreFilterFailed() const { return !pre_filter_.ok() && pre_filter_.code != Code::kSkip; }

  void ChangeNode(bool add) {
    auto& plugin = Plugin<framework::PreFilterPlugin>();
    cluster::Cluster& cluster = world_.cluster();
    const Value argument = call_->argument;
    const PodId pod = add ? call_->added : world_.FindPod(argument);
    const cluster::PodInfo& info = cluster.pods()[pod];
    const NodeId node = nodes().Find(info.pod->node_name);
    if (node == cluster::kNoNode || (!add && !api::Contains(cluster.PodsOn(node), pod)))
      test_.Fail(argument, "the pod is on no node of the case");
    if (changed_node_.value_or(node) != node)
      test_.Fail(argument, "AddPod and RemovePod must keep to one node");
    changed_node_ = node;
    if (PreFilterFailed()) return;

    Status status;
    if (add) {
      cluster.AddToNode(node, pod);
      if (pre_filter_.ok()) status = plugin.AddPod(Cycle(), info, node);
    } else {
      cluster.RemoveFromNode(node, pod);
      if (pre_filter_.ok()) status = plugin.RemovePod(Cycle(), info, node);
    }
    if (Answer().type() == document::Type::kNull || Answer().text() == ToString(Code::kSuccess)) Give(status);
  }

  void Filter() {
    auto& plugin = Plugin<framework::FilterPlugin>();
    if (PreFilterFailed()) return;
    NodeSet offered = changed_node_ ? nodes().None() : nodes().all();
    if (changed_node_) offered.Add(*changed_node_);
    NodeSet remaining = offered;
    const bool explain = test_.Get<bool>("explain");
    framework::NodeFilter filter(0, offered.words(), remaining.words(), "", diagnosis_, explain);
    if (pre_filter_.ok()) plugin.Filter(Cycle(), filter);

    result_["filter"] = Json::Map();
    result_["insufficientResources"] = Json::Map();
    for (const NodeId node : nodes().in_arrival_order()) {
      if (!offered.Has(node)) continue;
      result_["filter"][nodes().NameOf(node)] = ToJson(OwnStatus(diagnosis_, node));
      result_["insufficientResources"][nodes().NameOf(node)] =
          InsufficientResources(Cycle(), diagnosis_, node);
      if (explain) result_["details"][nodes().NameOf(node)] = Details(diagnosis_, node);
    }
  }

  void Score(bool normalize) {
    auto& plugin = Plugin<framework::ScorePlugin>();
    if (!pre_score_.ok()) return;
    const std::vector<NodeId> feasible = Feasible();
    if (call_->argument.exists()) {
      scores_.emplace();
      for (const NodeId node : feasible)
        scores_->push_back(test_.As<int64_t>(call_->argument[nodes().NameOf(node)]));
    }
    if (normalize && !scores_) test_.Fail(call_->origin, "NormalizeScore needs Score before it");
    if (!normalize) scores_.emplace(feasible.size());
    const Status status = normalize ? plugin.NormalizeScore(Cycle(), feasible, *scores_)
                                    : plugin.Score(Cycle(), feasible, *scores_);
    Answer() = status.ok() ? Json::Map() : ToJson(status);
    if (!status.ok()) return;
    for (size_t i = 0; i < feasible.size(); ++i) Answer()[nodes().NameOf(feasible[i])] = (*scores_)[i];
  }

  Case& test_;
  World& world_;
  framework::Framework& profile_;
  Json& result_;
  const Call* call_ = nullptr;
  std::optional<framework::Cycle> cycle_;
  framework::Diagnosis diagnosis_;
  Status pre_filter_;
  Status pre_score_;
  std::optional<NodeId> changed_node_;
  std::optional<std::vector<int64_t>> scores_;
};

Json RunPlugin(Case& test) {
  for (const std::string_view key : {"node", "feasible", "explain"}) test[key];
  std::vector<Call> calls = ReadCalls(test);
  const config::Release release = ReadRelease(test);
  World world(test, release);
  for (Call& call : calls) {
    if (call.name == "AddPod") call.added = world.cluster().CreatePod(DecodePod(test, call.argument));
  }
  std::vector<std::string> errors;
  auto profile = ProfileOfOne(test, test.Require("plugin"), test["args"], release, errors);
  Json result = Json::Map({{"argsErrors", errors}});
  if (!profile) return result;
  PluginRun run(test, world, *profile, result);
  for (const Call& call : calls) run.Make(call);
  return result;
}

const Executor kPluginExecutor("plugin", RunPlugin);

}  // namespace
}  // namespace schedlab::conformance
