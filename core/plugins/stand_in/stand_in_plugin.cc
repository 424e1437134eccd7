#include <array>

#include "plugins/plugins.h"
#include "plugins/stand_in/rule.h"
#include "plugins/stand_in/stand_ins.h"

namespace schedlab::plugins {
namespace {

using config::ExtensionPoint;

struct Definition {
  std::string name;
  Rules pre_enqueue, queue_sort, pre_filter, add_pod, remove_pod, filter, post_filter, pre_score, score,
      normalize_score, reserve, permit, pre_bind, bind, post_bind;
};

struct Section {
  const char* key;
  ExtensionPoint point;
  Rules Definition::* rules;
  RuleForm form;
};

constexpr auto kSections = std::to_array<Section>({
    {"preEnqueue", ExtensionPoint::kPreEnqueue, &Definition::pre_enqueue, {"status"}},
    {"queueSort", ExtensionPoint::kQueueSort, &Definition::queue_sort, {""}},
    {"preFilter", ExtensionPoint::kPreFilter, &Definition::pre_filter, {"nodes status"}},
    {"addPod", ExtensionPoint::kPreFilter, &Definition::add_pod, {"nodes status"}},
    {"removePod", ExtensionPoint::kPreFilter, &Definition::remove_pod, {"nodes status"}},
    {"filter", ExtensionPoint::kFilter, &Definition::filter, {"nodes status"}},
    {"postFilter", ExtensionPoint::kPostFilter, &Definition::post_filter, {"nodes status evict"}},
    {"preScore", ExtensionPoint::kPreScore, &Definition::pre_score, {"status"}},
    {"score", ExtensionPoint::kScore, &Definition::score, {"nodes status score"}},
    {"normalizeScore", ExtensionPoint::kScore, &Definition::normalize_score, {"nodes status score scale"}},
    {"reserve", ExtensionPoint::kReserve, &Definition::reserve, {"nodes status"}},
    {"permit", ExtensionPoint::kPermit, &Definition::permit, {"nodes status wait"}},
    {"preBind", ExtensionPoint::kPreBind, &Definition::pre_bind, {"nodes status"}},
    {"bind", ExtensionPoint::kBind, &Definition::bind, {"nodes status"}},
    {"postBind", ExtensionPoint::kPostBind, &Definition::post_bind, {"nodes"}},
});

// A plugin that answers by rules. The registry offers it only at the points that it has a section for.
class StandInPlugin : public Plugin,
                      public PreEnqueuePlugin,
                      public QueueSortPlugin,
                      public PreFilterPlugin,
                      public PerNodeFilterPlugin,
                      public PostFilterPlugin,
                      public PreScorePlugin,
                      public ScorePlugin,
                      public ReservePlugin,
                      public PermitPlugin,
                      public PreBindPlugin,
                      public BindPlugin,
                      public PostBindPlugin,
                      public ExplainingPlugin {
 public:
  explicit StandInPlugin(std::shared_ptr<const Definition> rules) : rules_(std::move(rules)) {}

  Status PreEnqueue(const Cycle& cycle) override { return rules_->pre_enqueue.StatusFor(cycle.pod()); }

  bool Less(const QueuedPod& a, const QueuedPod& b) const override {
    const auto place = [&](const QueuedPod& queued) {
      const std::vector<Rule>& list = rules_->queue_sort.list();
      const auto rule =
          std::ranges::find_if(list, [&](const Rule& one) { return one.MatchesPod(*queued.info->pod); });
      return std::tuple(rule - list.begin(), -int64_t{queued.info->priority}, queued.timestamp);
    };
    return place(a) < place(b);
  }

  Status PreFilter(const Cycle& cycle, NodeNames& only) override {
    const Rule* rule = rules_->pre_filter.Find(cycle.pod());
    if (rule == nullptr) return {};
    if (rule->node_names) Intersect(only, {rule->node_names->begin(), rule->node_names->end()});
    if (rule->nodes) {
      std::set<std::string> names;
      for (const NodeId node : NodesOf(cycle, *rule)) names.insert(cycle.nodes().NameOf(node));
      Intersect(only, std::move(names));
    }
    return rule->status;
  }

  Status AddPod(const Cycle& cycle, const cluster::PodInfo&, NodeId node) override {
    return rules_->add_pod.StatusFor(cycle, node);
  }
  Status RemovePod(const Cycle& cycle, const cluster::PodInfo&, NodeId node) override {
    return rules_->remove_pod.StatusFor(cycle, node);
  }
  Status FilterNode(const Cycle& cycle, NodeId node) override {
    return rules_->filter.StatusFor(cycle, node);
  }

  Status PostFilter(Cycle& cycle, const Diagnosis&, PostFilterResult& result) override {
    const Rule* rule = rules_->post_filter.Find(cycle.pod());
    if (rule == nullptr) return {Code::kUnschedulable};
    if (!rule->NamesNodes() && !rule->evict) return rule->status;
    const std::vector<NodeId> nodes = NodesOf(cycle, *rule);
    if (nodes.empty()) return {Code::kUnschedulable};
    result.nominated_node = nodes.front();
    for (const PodId pod : cycle.cluster().PodsOn(nodes.front())) {
      if (Selects(rule->evict, cycle, pod) && !cycle.cluster().StateOf(pod).preempted)
        result.victims.push_back(pod);
    }
    std::ranges::sort(result.victims);
    return rule->status;
  }

  Status PreScore(const Cycle& cycle, std::span<const NodeId>) override {
    return rules_->pre_score.StatusFor(cycle.pod());
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    return SetScores(rules_->score, cycle, nodes, scores);
  }

  Status NormalizeScore(const Cycle& cycle, std::span<const NodeId> nodes,
                        std::span<int64_t> scores) override {
    const std::vector<Rule>& list = rules_->normalize_score.list();
    const auto scaling = std::ranges::find_if(
        list, [&](const Rule& rule) { return !rule.scale.empty() && rule.MatchesPod(cycle.pod()); });
    if (scaling != list.end()) DefaultNormalizeScore(scores, scaling->scale == "Reverse");
    return SetScores(rules_->normalize_score, cycle, nodes, scores);
  }

  Status Reserve(Cycle& cycle, NodeId node) override { return rules_->reserve.StatusFor(cycle, node); }
  void Unreserve(Cycle&, NodeId) override {}

  Status Permit(Cycle& cycle, NodeId node, api::Duration& timeout) override {
    const Rule* rule = rules_->permit.Find(cycle, node);
    if (rule == nullptr) return {};
    const bool quorate = rule->quorum > 0 && CountPlaced(cycle, *rule) >= rule->quorum;
    WaitingPods& waiting = cycle.handle().waiting_pods;
    for (const PodId pod : waiting.List()) {
      if (Selects(rule->reject, cycle, pod)) {
        waiting.Reject(pod, "rejected by " + rules_->name + " for " + cycle.pod().metadata.Key());
      } else if (Selects(rule->allow, cycle, pod) ||
                 (quorate && rule->MatchesPod(*cycle.cluster().pods()[pod].pod))) {
        waiting.Allow(pod, rules_->name);
      }
    }
    timeout = rule->timeout;
    return quorate ? Status() : rule->status;
  }

  Status PreBind(Cycle& cycle, NodeId node) override { return rules_->pre_bind.StatusFor(cycle, node); }

  Status Bind(Cycle& cycle, NodeId node) override {
    const Rule* rule = rules_->bind.Find(cycle, node);
    return rule != nullptr ? rule->status : Status::Skip();
  }

  void PostBind(Cycle&, NodeId) override {}

  // Filter is not asked once PreFilter has turned the pod down.
  void ExplainRejection(Inquiry& inquiry) override {
    const Rule* first = rules_->pre_filter.Find(inquiry.cycle.pod());
    const Rule* own = rules_->filter.Find(inquiry.cycle, inquiry.node);
    const bool by_filter =
        own != nullptr && own->status.rejected() && (first == nullptr || first->status.ok());
    if (const Rule* rule = by_filter ? own : first) inquiry.written_at = rule->origin;
  }

 private:
  // In input order.
  static std::vector<NodeId> NodesOf(const Cycle& cycle, const Rule& rule) {
    std::vector<NodeId> nodes = cycle.nodes().in_arrival_order();
    std::erase_if(nodes, [&](NodeId node) { return !rule.MatchesNode(cycle.nodes()[node]); });
    return nodes;
  }

  static Status SetScores(const Rules& rules, const Cycle& cycle, std::span<const NodeId> nodes,
                          std::span<int64_t> scores) {
    for (size_t i = 0; i < nodes.size(); ++i) {
      const Rule* rule = rules.Find(cycle, nodes[i]);
      if (rule == nullptr) continue;
      if (!rule->status.ok()) return rule->status;
      scores[i] = rule->score.value_or(scores[i]);
    }
    return {};
  }

  // Of the rule's pods, those that run or hold a node, the incoming one among them.
  static int32_t CountPlaced(const Cycle& cycle, const Rule& rule) {
    const cluster::Cluster& cluster = cycle.cluster();
    const cluster::PodQuery query{rule.pods.value_or(RuleSelector()).labels, {}, api::LabelSelector()};
    int32_t count = 0;
    cluster.ForEachPlaced(cluster.groups().GroupOf({query}), [&](PodId pod) {
      if (!cluster.StateOf(pod).terminating && rule.MatchesPod(*cluster.pods()[pod].pod)) ++count;
    });
    return count;
  }

  std::shared_ptr<const Definition> rules_;
};

}  // namespace

Registry::Entry ReadStandInPlugin(document::Field field, const std::string& name) {
  auto definition = std::make_shared<Definition>(Definition{name});
  auto entry = Registry::EntryFor<StandInPlugin>(
      [definition](const PluginContext&) { return StandInPlugin(definition); });
  entry.points.reset();
  std::vector<document::Member> keys = {"apiVersion", "kind", "metadata"};
  for (const Section& section : kSections) {
    keys.emplace_back(section.key);
    if (field[section.key].value().exists()) entry.points.set(static_cast<size_t>(section.point));
    (*definition).*section.rules = Rules::Read(field[section.key], section.form, name);
  }
  field.Read(keys);
  if (entry.points.none())
    field.Fail("invalid", "it extends nothing: give it a section, such as `filter: []`");
  return entry;
}

}  // namespace schedlab::plugins
