#include <deque>

#include "config/behaviours.h"
#include "plugins/dynamic_resources/extended_resources.h"
#include "plugins/node_resources/node_resources.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kTooManyPods{Code::kUnschedulable, "Too many pods", Ground::kPodCount, cluster::kPods};

bool IsDelegated(const Cycle& cycle, cluster::Amount need) {
  return need.resource >= cluster::kFirstScalarResource &&
         dra::IsDelegated(cycle.cluster(), cycle.info().requests.needed, need.resource);
}

std::string DescribeShortage(const Cycle& cycle, cluster::Amount need, NodeId node) {
  const cluster::Cluster& cluster = cycle.cluster();
  const auto show = [&](int64_t amount) { return cluster.pods().resources().Format(need.resource, amount); };
  const int64_t allocatable = cluster.Allocatable(need.resource)[node];
  if (allocatable == 0) return fmt::format("needs {}, and the node has none", show(need.value));
  const int64_t free = std::max<int64_t>(allocatable - cluster.Requested(need.resource)[node], 0);
  return fmt::format("needs {}, {} of {} free", show(need.value), show(free), show(allocatable));
}

struct NodeResourcesFitArgs : config::Args {
  std::vector<std::string> ignored_resources;
  std::vector<std::string> ignored_resource_groups;
  ScoringStrategy scoring_strategy;
  bool ratio_needs_its_type;

  explicit NodeResourcesFitArgs(const config::Release& release)
      : ratio_needs_its_type(release.Has(config::Behaviour::kRatioNeedsItsType)) {}

  std::vector<config::Argument> Members() override {
    return {{"ignoredResources", ignored_resources},
            {"ignoredResourceGroups", ignored_resource_groups},
            {"scoringStrategy", scoring_strategy}};
  }

  void ValidateIfEnabled(const api::Path& path, api::FieldErrors& errors) const override {
    for (size_t i = 0; i < ignored_resources.size(); ++i) {
      config::ValidateLabelName(ignored_resources[i], path.Child("ignoredResources").Index(i), errors);
    }
    const api::Path groups = path.Child("ignoredResourceGroups");
    for (size_t i = 0; i < ignored_resource_groups.size(); ++i) {
      const std::string& group = ignored_resource_groups[i];
      if (group.find('/') != std::string::npos) {
        errors.Invalid(groups.Index(i), group, "resource group name can't contain '/'");
      }
      config::ValidateLabelName(group, groups.Index(i), errors);
    }
    ValidateStrategy(scoring_strategy, path.Child("scoringStrategy"), errors);
    if (ratio_needs_its_type && scoring_strategy.shape &&
        scoring_strategy.type != "RequestedToCapacityRatio") {
      errors.Forbidden(path.Child("scoringStrategy.requestedToCapacityRatio"),
                       "must be nil when type is not RequestedToCapacityRatio");
    }
  }

  // This replaces the profile's own list, as in kube-scheduler.
  bool IgnoreResources(const std::vector<std::string>& names) override {
    ignored_resources = names;
    return true;
  }
};

class NodeResourcesFit : public Plugin,
                         public PreFilterPlugin,
                         public FilterPlugin,
                         public PreScorePlugin,
                         public ScorePlugin,
                         public ExplainingPlugin {
 public:
  explicit NodeResourcesFit(const PluginContext& context) : args_(context.args.Of<NodeResourcesFitArgs>()) {}

  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    const cluster::ResourceNames& names = cycle.cluster().pods().resources();
    while (messages_.size() < names.size()) messages_.push_back("Insufficient " + names[messages_.size()]);
    cluster::Amounts& needs = needs_.Write(cycle);
    needs = cycle.info().requests.needed;
    std::erase_if(needs, [&](cluster::Amount need) { return IsIgnored(names[need.resource]); });
    return {};
  }

  Reads FilterReads() const override { return Reads::kPodsOnNode; }

  bool AddInterest(const Cycle& cycle, framework::Interest& interest) override {
    const cluster::Amounts* needs = needs_.Read(cycle);
    if (needs == nullptr) return false;
    interest.AddNeed({cluster::kPods, 1});
    for (const cluster::Amount need : *needs) interest.AddNeed(need);
    return std::ranges::none_of(*needs, [&](cluster::Amount need) { return IsDelegated(cycle, need); });
  }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const cluster::Amounts* needs =
        ReadOrFail(needs_, cycle, nodes, "error reading", "PreFilterNodeResourcesFit");
    if (needs == nullptr) return;
    const auto pod_limit = cycle.cluster().Allocatable(cluster::kPods);
    const auto pod_count = cycle.cluster().Requested(cluster::kPods);
    nodes.AlsoRejectSelected(
        [&](size_t word, uint64_t among) { return cycle.Lacking({cluster::kPods, 1}, word, among); },
        kTooManyPods,
        [&](NodeId node) {
          return fmt::format("holds {} pods, and allows {}", pod_count[node], pod_limit[node]);
        });
    for (const cluster::Amount need : *needs) {
      const auto allocatable = cycle.cluster().Allocatable(need.resource);
      const bool delegated = IsDelegated(cycle, need);
      const auto lacks_it = [&](size_t word, uint64_t among) {
        const uint64_t lacking = cycle.Lacking(need, word, among);
        if (!delegated) return lacking;
        return cluster::SelectInWord(word, lacking, [&](NodeId node) {
          return !dra::LeavesToDevices(cycle.cluster(), need.resource, node);
        });
      };
      nodes.AlsoRejectSelected(
          lacks_it, {Code::kUnschedulable, messages_[need.resource], Ground::kResource, need.resource},
          [&](NodeId node) { return DescribeShortage(cycle, need, node); });
      if (need.value <= cycle.cluster().AllocatableFloor(need.resource) ||
          !cycle.cluster().release().Has(config::Behaviour::kOversizedIsUnresolvable))
        continue;
      nodes.UnresolvableIfSelected(
          [&](size_t word, uint64_t among) { return cluster::Short(allocatable, need.value, word, among); });
    }
  }

  Status PreScore(const Cycle&, std::span<const NodeId>) override { return {}; }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    ListUsage(cycle, args_.scoring_strategy.resources, Requests::kWithStandIns, usage_);
    if (!ScoresRoomAlone(cycle)) devices_.Count(cycle, nodes, usage_);
    ScoreByStrategy(args_.scoring_strategy, usage_, nodes, scores);
    return {};
  }

  bool ScoresRoomAlone(const Cycle& cycle) const override {
    return !DeviceUsage::Applies(cycle, args_.scoring_strategy.resources);
  }

  void ExplainRejection(Inquiry& inquiry) override { ExplainShortage(inquiry); }
  Merit ExplainScore(const Contest& contest) const override { return CompareFullness(contest); }

 private:
  bool IsIgnored(std::string_view name) const {
    if (args_.ignored_resources.empty() && args_.ignored_resource_groups.empty()) return false;
    const bool listed = api::Contains(args_.ignored_resources, name) ||
                        api::Contains(args_.ignored_resource_groups, name.substr(0, name.find('/')));
    return listed && api::IsExtendedResource(name);
  }

  NodeResourcesFitArgs args_;
  std::deque<std::string> messages_;  // By resource.
  CycleState<cluster::Amounts> needs_;
  std::vector<Usage> usage_;  // A buffer.
  DeviceUsage devices_;
};

}  // namespace

extern const PluginDescriptor kNodeResourcesFit = {
    "NodeResourcesFit",
    "Rejects nodes without room for the pod's requests, and scores the others by how full they would be.",
    Class<NodeResourcesFit>,
    Arguments<NodeResourcesFitArgs>,
    /*needs=*/{},
    /*misfiled_as=*/"NodeResourcesFitArgs"};

}  // namespace schedlab::plugins
