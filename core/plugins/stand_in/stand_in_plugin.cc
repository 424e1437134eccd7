#include <array>
#include <cmath>

#include "plugins/plugins.h"
#include "plugins/stand_in/gangs.h"
#include "plugins/stand_in/rule_scan.h"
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
  std::string_view key;
  ExtensionPoint point;
  Rules Definition::* rules;
  RuleForm form;
};

constexpr auto kSections = std::to_array<Section>({
    {"preEnqueue", ExtensionPoint::kPreEnqueue, &Definition::pre_enqueue, {"status require", "require"}},
    {"queueSort", ExtensionPoint::kQueueSort, &Definition::queue_sort, {"order", "order"}},
    {"preFilter", ExtensionPoint::kPreFilter, &Definition::pre_filter, {"nodes status"}},
    {"addPod", ExtensionPoint::kPreFilter, &Definition::add_pod, {"node nodes status"}},
    {"removePod", ExtensionPoint::kPreFilter, &Definition::remove_pod, {"node nodes status"}},
    {"filter", ExtensionPoint::kFilter, &Definition::filter, {"node nodes status require", "require"}},
    {"postFilter", ExtensionPoint::kPostFilter, &Definition::post_filter, {"nodes status evict"}},
    {"preScore", ExtensionPoint::kPreScore, &Definition::pre_score, {"status"}},
    {"score", ExtensionPoint::kScore, &Definition::score, {"node nodes status score", "score"}},
    {"normalizeScore",
     ExtensionPoint::kScore,
     &Definition::normalize_score,
     {"node nodes status score scale"}},
    {"reserve", ExtensionPoint::kReserve, &Definition::reserve, {"node nodes status"}},
    {"permit", ExtensionPoint::kPermit, &Definition::permit, {"node nodes status wait require", "require"}},
    {"preBind", ExtensionPoint::kPreBind, &Definition::pre_bind, {"node nodes status"}},
    {"bind", ExtensionPoint::kBind, &Definition::bind, {"node nodes status"}},
    {"postBind", ExtensionPoint::kPostBind, &Definition::post_bind, {"node nodes"}},
});

// A plugin that answers by rules. The registry offers it only at the points that it has a section for.
class StandInPlugin : public Plugin,
                      public PreEnqueuePlugin,
                      public QueueSortPlugin,
                      public PreFilterPlugin,
                      public FilterPlugin,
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

  Status PreEnqueue(const Cycle& cycle) override {
    Status status = rules_->pre_enqueue.StatusFor(Scene::Of(cycle));
    status.ground = Ground::kRule;
    return status;
  }

  // A pod whose expression fails comes after all others.
  Rank RankOf(Handle& handle, const cluster::PodInfo& pod) const override {
    const Scene scene{handle, pod};
    const std::vector<Rule>& list = rules_->queue_sort.list();
    const auto [rule, error] = rules_->queue_sort.Find(scene);
    if (rule == nullptr) return {list.size()};
    const Expression::Outcome order =
        rule->order && error.empty() ? rule->order->Evaluate(scene) : Expression::Outcome{.error = error};
    if (order.error.empty()) return {static_cast<size_t>(rule - list.data()), order.number};
    handle.Warn("failed-expression", fmt::format("some pods go last in the queue, because {}", order.error),
                rule->origin);
    return {list.size() + 1};
  }

  bool Less(const QueuedPod& a, const QueuedPod& b) const override {
    const auto place = [](const QueuedPod& queued) {
      return std::tuple(queued.rank.group, queued.rank.value, -int64_t{queued.info->priority},
                        queued.timestamp);
    };
    return place(a) < place(b);
  }

  Status PreFilter(const Cycle& cycle, NodeNames& only) override {
    const RuleMatch match = rules_->pre_filter.Find(Scene::Of(cycle));
    const Rule* rule = match.rule;
    if (rule == nullptr || !match.error.empty()) return match.status();
    if (rule->node_names) Intersect(only, {rule->node_names->begin(), rule->node_names->end()});
    if (rule->nodes) {
      std::set<std::string> names;
      for (const NodeId node : NodesOf(cycle, *rule)) names.insert(cycle.nodes().NameOf(node));
      Intersect(only, std::move(names));
    }
    return rule->status;
  }

  Status AddPod(const Cycle& cycle, const cluster::PodInfo&, NodeId node) override {
    return rules_->add_pod.StatusFor(Scene::Of(cycle, node));
  }
  Status RemovePod(const Cycle& cycle, const cluster::PodInfo&, NodeId node) override {
    return rules_->remove_pod.StatusFor(Scene::Of(cycle, node));
  }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const Rules& rules = rules_->filter;
    const auto judge = [&](NodeId node) { return rules.DetailedStatusFor(Scene::Of(cycle, node)); };
    std::vector<NodeId> offered;
    nodes.AppendRemaining(offered);
    std::vector<int64_t> numbers(offered.size());
    if (!filter_scan_.Filter(rules, cycle, offered, numbers)) return nodes.JudgeEach(judge);

    std::map<int64_t, NodeSet> rejected;
    for (size_t i = 0; i < offered.size(); ++i) {
      if (numbers[i] == 0) continue;
      NodeSet& set = rejected[numbers[i]];
      set.MakeRoomFor(cycle.nodes().id_limit());
      set.Add(offered[i]);
    }
    const Ground ground = rules.reads().has_identity() ? Ground::kOther : Ground::kRule;
    for (const auto& [number, set] : rejected) {
      const Status& status = rules.list()[number - 1].status;
      nodes.RejectIn(set, {status.code, status.reasons[0], ground},
                     [&](NodeId node) { return judge(node).detail; });
    }
  }

  Status PostFilter(Cycle& cycle, const Diagnosis&, PostFilterResult& result) override {
    const auto [rule, error] = rules_->post_filter.Find(Scene::Of(cycle));
    if (rule == nullptr) return {Code::kUnschedulable};
    if (!error.empty()) return Status::Error(error);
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
    return rules_->pre_score.StatusFor(Scene::Of(cycle));
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    if (score_scan_.Score(rules_->score, cycle, nodes, scores)) return {};
    std::ranges::fill(scores, 0);
    return SetScores(rules_->score, cycle, nodes, scores);
  }

  Status NormalizeScore(const Cycle& cycle, std::span<const NodeId> nodes,
                        std::span<int64_t> scores) override {
    const std::vector<Rule>& list = rules_->normalize_score.list();
    const auto scaling = std::ranges::find_if(
        list, [&](const Rule& rule) { return !rule.scale.empty() && rule.MatchesPod(cycle.pod()); });
    if (scaling != list.end()) DefaultNormalizeScore(scores, scaling->scale == "Reverse");
    if (std::ranges::all_of(list, [](const Rule& rule) { return !rule.scale.empty() && rule.status.ok(); }))
      return {};
    return SetScores(rules_->normalize_score, cycle, nodes, scores);
  }

  Status Reserve(Cycle& cycle, NodeId node) override {
    return rules_->reserve.StatusFor(Scene::Of(cycle, node));
  }
  void Unreserve(Cycle&, NodeId) override {}

  Status Permit(Cycle& cycle, NodeId node, api::Duration& timeout) override {
    const Scene scene = Scene::Of(cycle, node);
    const RuleMatch match = rules_->permit.Find(scene);
    const Rule* rule = match.rule;
    if (rule == nullptr || !match.error.empty()) return match.status();
    const Expression::Outcome quorum = rule->quorum_expression ? rule->quorum_expression->Evaluate(scene)
                                                               : Expression::Outcome{rule->quorum};
    if (!quorum.error.empty()) return Status::Error(quorum.error);
    const bool has_quorum = quorum.whole > 0 || rule->quorum_expression;
    const std::vector<PodId> placed = has_quorum ? PlacedMembers(*rule, scene) : std::vector<PodId>();
    const bool quorate = has_quorum && std::ssize(placed) >= quorum.whole;
    WaitingPods& waiting = cycle.handle().waiting_pods;
    for (const PodId pod : waiting.List()) {
      if (Selects(rule->reject, cycle, pod)) {
        waiting.Reject(pod, "rejected by " + rules_->name + " for " + cycle.pod().metadata.Key());
      } else if (Selects(rule->allow, cycle, pod) || (quorate && std::ranges::binary_search(placed, pod))) {
        waiting.Allow(pod, rules_->name);
      }
    }
    timeout = rule->timeout;
    return quorate ? Status() : rule->status;
  }

  Status PreBind(Cycle& cycle, NodeId node) override {
    return rules_->pre_bind.StatusFor(Scene::Of(cycle, node));
  }

  Status Bind(Cycle& cycle, NodeId node) override {
    const RuleMatch match = rules_->bind.Find(Scene::Of(cycle, node));
    return match.rule != nullptr ? match.status() : Status::Skip();
  }

  void PostBind(Cycle&, NodeId) override {}

  // Filter is not asked once PreFilter has turned the pod down.
  void ExplainRejection(Inquiry& inquiry) override {
    const Rule* first = rules_->pre_filter.Find(Scene::Of(inquiry.cycle)).rule;
    const Rule* own = rules_->filter.Find(Scene::Of(inquiry.cycle, inquiry.node)).rule;
    const bool by_filter =
        own != nullptr && own->status.rejected() && (first == nullptr || first->status.ok());
    if (const Rule* rule = by_filter ? own : first) inquiry.written_at = rule->origin;
  }

  void ShowExpressions(const Cycle& cycle, std::string_view key, NodeId node,
                       std::vector<ExpressionValue>& out) const override {
    const Section& section = *std::ranges::find(kSections, key, &Section::key);
    const bool is_bare = section.point == ExtensionPoint::kScore && cycle.scores_bare_nodes();
    ((*rules_).*section.rules).Show({cycle.handle(), cycle.info(), node, is_bare}, key, out);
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
      const Scene scene{cycle.handle(), cycle.info(), nodes[i], cycle.scores_bare_nodes()};
      if (Status status = rules.Find(scene).Score(scene, scores[i]); !status.ok()) return status;
    }
    return {};
  }

  // Of the pod's gang, or else of all the rule's pods, those that run or hold a node. Sorted.
  std::vector<PodId> PlacedMembers(const Rule& rule, const Scene& scene) {
    const cluster::Cluster& cluster = scene.handle.cluster;
    std::vector<PodId> members;
    if (rule.gang) {
      members = gangs_[&rule].MembersOf(rule, scene, rule.gang->Evaluate(scene).text);
    } else {
      const cluster::PodQuery query{rule.pods.value_or(RuleSelector()).labels, {}, api::LabelSelector()};
      cluster.ForEachPlaced(cluster.groups().GroupOf({query}), [&](PodId pod) { members.push_back(pod); });
      std::ranges::sort(members);
    }
    std::erase_if(members, [&](PodId pod) {
      return !cluster.IsPlaced(pod) || !cluster.IsActive(pod) || !rule.MatchesPod(*cluster.pods()[pod].pod);
    });
    return members;
  }

  std::shared_ptr<const Definition> rules_;
  RuleScan filter_scan_;
  RuleScan score_scan_;
  std::map<const Rule*, Gangs> gangs_;
};

}  // namespace

Registry::Entry ReadStandInPlugin(document::Field field, const std::string& name) {
  auto definition = std::make_shared<Definition>(Definition{name});
  auto entry = Registry::EntryFor<StandInPlugin>(
      [definition](const PluginContext&) { return StandInPlugin(definition); });
  entry.points.reset();
  std::vector<document::Member> keys = {"apiVersion", "kind", "metadata"};
  for (const Section& section : kSections) {
    keys.emplace_back(section.key.data());  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal.
    if (field[section.key].value().exists()) entry.points.set(static_cast<size_t>(section.point));
    (*definition).*section.rules = Rules::Read(field[section.key], section.form, name);
  }
  field.Read(keys);
  if (entry.points.none())
    field.Fail("invalid", "it extends nothing: give it a section, such as `filter: []`");
  return entry;
}

}  // namespace schedlab::plugins
