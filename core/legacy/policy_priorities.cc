#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "api/forms.h"
#include "legacy/policy_parts.h"
#include "plugins/pod_topology_spread/pod_topology_spread.h"

namespace schedlab::legacy {
namespace {

using document::Field;
using document::Value;
using enum ExtensionPoint;

struct Priority {
  std::string_view name;
  std::string_view plugin;
  int32_t default_weight = 0;  // Where the Policy has no list.
  bool has_pre_score = false;
};

constexpr auto kPriorities = std::to_array<Priority>({
    {"BalancedResourceAllocation", "NodeResourcesBalancedAllocation", 1},
    {"EvenPodsSpreadPriority", "PodTopologySpread", 2, true},
    {"ImageLocalityPriority", "ImageLocality", 1},
    {"InterPodAffinityPriority", "InterPodAffinity", 1, true},
    {"LeastRequestedPriority", "NodeResourcesLeastAllocated", 1},
    {"MostRequestedPriority", "NodeResourcesMostAllocated"},
    {"NodeAffinityPriority", "NodeAffinity", 1, true},
    {"NodePreferAvoidPodsPriority", "NodePreferAvoidPods", 10000},
    {"SelectorSpreadPriority", "SelectorSpread", 0, true},
    {"TaintTolerationPriority", "TaintToleration", 1, true},
});

const Priority* FindPriority(std::string_view name) {
  const auto found = std::ranges::find(kPriorities, name, &Priority::name);
  return found != kPriorities.end() ? &*found : nullptr;
}

void ReadLabelPreference(Field field, plugins::NodeLabelArgs& args) {
  std::string label;
  bool presence = false;
  field.Read({{"label", label}, {"presence", presence}});
  if (api::Contains(presence ? args.absent_labels_preference : args.present_labels_preference, label)) {
    field.Fail(kInvalidConfiguration, fmt::format("the label {} is preferred to be both present and absent",
                                                  api::Quote(api::Mention(label, api::IsLabelKey))));
  }
  (presence ? args.present_labels_preference : args.absent_labels_preference).push_back(label);
}

void ReadRatio(Field field, plugins::RequestedToCapacityRatioArgs& args) {
  plugins::ScoringStrategy& strategy = args.strategy;
  field.Read({{"shape", *strategy.shape}, {"resources", strategy.resources}});
  // Unlike a plugin's arguments, a Policy has no default for a weight.
  size_t index = 0;
  for (const Value resource : field["resources"].value()) {
    const Value weight = resource["weight"];
    if (index < strategy.resources.size() && (weight.is_null() || weight.text() == "0")) {
      strategy.resources[index].weight = 0;
    }
    ++index;
  }
  api::FieldErrors errors;
  args.ValidateIfEnabled({}, errors);
  for (const api::FieldError& error : errors.list()) {
    field.At(document::Nearest(field.value(), error.field)).Fail(kInvalidConfiguration, error.body);
  }
}

// Adds the argument to `args`, and returns the plugin that applies it.
std::string_view ReadPriorityArgument(Field argument, const PluginArgs& args) {
  std::vector<std::string_view> plugins;
  auto anti_affinity = [&](Field given) {
    given.Read(
        {{"label", args.Of<plugins::ServiceAffinityArgs>().anti_affinity_labels_preference.emplace_back()}});
    plugins.emplace_back("ServiceAffinity");
  };
  auto preference = [&](Field given) {
    ReadLabelPreference(given, args.Of<plugins::NodeLabelArgs>());
    plugins.emplace_back("NodeLabel");
  };
  auto ratio = [&](Field given) {
    ReadRatio(given, args.Of<plugins::RequestedToCapacityRatioArgs>());
    plugins.emplace_back("RequestedToCapacityRatio");
  };
  argument.Read({{"serviceAntiAffinity", anti_affinity},
                 {"labelPreference", preference},
                 {"requestedToCapacityRatioArguments", ratio}});
  if (plugins.size() == 1) return plugins[0];
  argument.Fail(kInvalidConfiguration,
                "exactly 1 priority argument is required: serviceAntiAffinity, labelPreference or "
                "requestedToCapacityRatioArguments");
  return {};
}

class Translator {
 public:
  Translator(Profile& profile, Diagnostics& diagnostics) : profile_(profile), diagnostics_(diagnostics) {}

  void Read(Field entry) {
    std::string name;
    int32_t weight = 0;
    entry.Read({{"name", name}, {"weight", weight}, "argument"});
    if (weight <= 0) {
      entry.Fail(kInvalidConfiguration,
                 fmt::format("priority {} should have a positive weight applied to it or it has overflown",
                             api::Mention(name, api::IsPluginName)));
    }
    if (name == "EqualPriority") return;  // It gave every node the same score.
    if (name == "ServiceSpreadingPriority") name = "SelectorSpreadPriority";
    const Value origin = entry.value();
    if (const Priority* priority = FindPriority(name)) {
      if (!origin["argument"].is_null()) diagnostics_.push_back(IgnoredArgument(profile_, origin));
      scorers_[name] = {std::string(priority->plugin), weight, origin};
    } else if (!origin["argument"].is_null()) {
      AddCustom(entry, ReadPriorityArgument(entry["argument"], profile_.args), weight);
    } else if (name == "RequestedToCapacityRatioPriority") {
      entry.Fail(kInvalidConfiguration, "this priority needs argument.requestedToCapacityRatioArguments");
    } else {
      std::vector<std::string_view> known = {"EqualPriority", "ServiceSpreadingPriority"};
      for (const Priority& each : kPriorities) known.push_back(each.name);
      CheckUnknownName(entry, "priority", known);
      scorers_[name] = {.name = name, .weight = weight, .origin = origin, .optional = true};
    }
  }

  void Finish() {
    for (const auto& [name, plugin] : scorers_) {
      const Priority* priority = FindPriority(name);
      if (priority != nullptr && priority->has_pre_score) Enable(profile_, kPreScore, {plugin.name});
      Enable(profile_, kScore, plugin);
    }
    if (const auto ratio = scorers_.find("RequestedToCapacityRatio"); ratio != scorers_.end()) {
      const Value arguments = ratio->second.origin["argument"]["requestedToCapacityRatioArguments"];
      if (arguments.exists() && arguments["resources"].size() == 0) {
        diagnostics_.push_back(Remark(profile_, arguments, Severity::kWarning, "legacy",
                                      "without `resources` this weighs cpu and memory, the plugin's default; "
                                      "kube-scheduler 1.22 scored every node 0"));
      }
    }
    // Spreading the pods of a Service or a workload is then SelectorSpreadPriority's job.
    if (scorers_.contains("EvenPodsSpreadPriority"))
      profile_.args.Of<plugins::PodTopologySpreadArgs>().defaulting_type = "List";
    if (const auto spread = scorers_.find("SelectorSpreadPriority"); spread != scorers_.end()) {
      diagnostics_.push_back(
          Remark(profile_, spread->second.origin, Severity::kNote, "legacy",
                 "this runs SelectorSpread; kube-scheduler 1.20 to 1.22 did so only with the "
                 "gate DefaultPodTopologySpread off, and otherwise ran PodTopologySpread"));
    }
  }

 private:
  // Entries with the same kind of argument share one plugin, which averages over their labels. So its
  // weight is the sum of theirs.
  void AddCustom(Field entry, std::string_view name, int32_t weight) {
    if (name.empty()) return;
    const auto [at, first] =
        scorers_.try_emplace(std::string(name), Plugin{std::string(name), 0, entry.value()});
    Plugin& plugin = at->second;
    const std::string earlier = api::Quote(api::Mention(plugin.origin["name"].text(), api::IsPluginName));
    if (!first && name == "RequestedToCapacityRatio") {
      entry.Fail(kInvalidConfiguration,
                 fmt::format("redeclares custom priority \"{}\", from: {}", name, earlier));
    } else if (custom_weights_.try_emplace(name, weight).first->second != weight) {
      entry["weight"].Fail(
          kInvalidConfiguration,
          fmt::format("must be the same as that of {}, which has the same kind of argument", earlier));
    } else if (int64_t{plugin.weight} + weight > INT32_MAX) {
      entry["weight"].Fail(kInvalidConfiguration, "the weights of this kind of priority overflow");
    } else if (weight > 0) {
      plugin.weight += weight;
    }
  }

  Profile& profile_;
  Diagnostics& diagnostics_;
  std::map<std::string, Plugin>
      scorers_;  // By priority, which is their running order. The last entry counts.
  std::map<std::string_view, int32_t> custom_weights_;
};

}  // namespace

void TranslatePriorities(Field list, Profile& profile, Diagnostics& diagnostics) {
  if (list.Expect(document::Type::kList)) {
    Translator translator(profile, diagnostics);
    for (const Value entry : list.value()) translator.Read(list.At(entry));
    translator.Finish();
    return;
  }
  for (const Priority& priority : kPriorities) {
    if (priority.default_weight == 0) continue;
    if (priority.has_pre_score) Enable(profile, kPreScore, {std::string(priority.plugin)});
    Enable(profile, kScore, {std::string(priority.plugin), priority.default_weight});
  }
}

}  // namespace schedlab::legacy
