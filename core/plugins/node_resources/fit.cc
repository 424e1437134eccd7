#include <fmt/format.h>

#include <deque>

#include "cluster/columns.h"
#include "config/behaviours.h"
#include "framework/score_memo.h"
#include "plugins/node_resources/strategies.h"
#include "plugins/node_resources/usage.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kTooManyPods{Code::kUnschedulable, "Too many pods"};

auto Lacking(cluster::Column have, cluster::Column used, int64_t need) {
  return [=](size_t word, uint64_t among) { return cluster::Short(have, used, need, word, among); };
}

std::string DescribeShortage(const Cycle& cycle, cluster::Amount need, NodeId node) {
  const cluster::Cluster& cluster = cycle.cluster();
  const auto show = [&](int64_t amount) { return cluster.pods().resources().Format(need.resource, amount); };
  const int64_t allocatable = cluster.Allocatable(need.resource)[node];
  if (allocatable == 0) return fmt::format("needs {}, and the node has none", show(need.value));
  const int64_t free = std::max<int64_t>(allocatable - cluster.Requested(need.resource)[node], 0);
  return fmt::format("needs {}, {} of {} free", show(need.value), show(free), show(allocatable));
}

// Rejects nodes without room for the pod's requests, and scores the others by how full they would be.
class NodeResourcesFit : public Plugin,
                         public PreFilterPlugin,
                         public FilterPlugin,
                         public PreScorePlugin,
                         public ScorePlugin {
 public:
  explicit NodeResourcesFit(const PluginContext& context) : args_(context.args.node_resources_fit) {}

  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    const cluster::ResourceNames& names = cycle.cluster().pods().resources();
    while (messages_.size() < names.size()) messages_.push_back("Insufficient " + names[messages_.size()]);
    cluster::Amounts& needs = needs_.Write(cycle);
    needs = cycle.info().requests.needed;
    std::erase_if(needs, [&](cluster::Amount need) { return IsIgnored(names[need.resource]); });
    return {};
  }

  Reads FilterReads() const override { return Reads::kPodsOnNode; }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const cluster::Amounts* needs = needs_.Read(cycle);
    if (needs == nullptr) {
      nodes.JudgeAll(MissingState("error reading", "PreFilterNodeResourcesFit"));
      return;
    }
    const auto pod_limit = cycle.cluster().Allocatable(cluster::kPods);
    const auto pod_count = cycle.cluster().Requested(cluster::kPods);
    nodes.AlsoRejectSelected(Lacking(pod_limit, pod_count, 1), kTooManyPods, [&](NodeId node) {
      return fmt::format("holds {} pods, and allows {}", pod_count[node], pod_limit[node]);
    });
    for (const cluster::Amount need : *needs) {
      const auto allocatable = cycle.cluster().Allocatable(need.resource);
      const auto requested = cycle.cluster().Requested(need.resource);
      nodes.AlsoRejectSelected(Lacking(allocatable, requested, need.value),
                               {Code::kUnschedulable, messages_[need.resource]},
                               [&](NodeId node) { return DescribeShortage(cycle, need, node); });
      if (cycle.cluster().release().Has(config::Behaviour::kOversizedIsUnresolvable))
        nodes.UnresolvableIfSelected(Lacking(allocatable, {}, need.value));
    }
  }

  Status PreScore(const Cycle&, std::span<const NodeId>) override { return {}; }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    memo_.Score(cycle, nodes, scores, [this, &cycle](auto some, auto their_scores) {
      ScoreByStrategy(args_.scoring_strategy, UsageOf(cycle), some, their_scores);
    });
    return {};
  }

 private:
  bool IsIgnored(std::string_view name) const {
    if (args_.ignored_resources.empty() && args_.ignored_resource_groups.empty()) return false;
    const bool listed = api::Contains(args_.ignored_resources, name) ||
                        api::Contains(args_.ignored_resource_groups, name.substr(0, name.find('/')));
    return listed && api::IsExtendedResource(name);
  }

  std::span<const Usage> UsageOf(const Cycle& cycle) {
    return usage_.Ensure(cycle, [&](std::vector<Usage>& out) {
      ListUsage(cycle, args_.scoring_strategy.resources, Requests::kWithStandIns, out);
    });
  }

  config::NodeResourcesFitArgs args_;
  std::deque<std::string> messages_;  // By resource.
  CycleState<cluster::Amounts> needs_;
  CycleState<std::vector<Usage>> usage_;
  ScoreMemo memo_;
};

}  // namespace

void AddNodeResourcesFit(Registry& registry) { registry.Add<NodeResourcesFit>("NodeResourcesFit"); }

}  // namespace schedlab::plugins
