#include "explain/explainer.h"

#include <map>
#include <tuple>
#include "api/names.h"
#include "framework/finding.h"
#include "framework/wording.h"

namespace schedlab::explain {
namespace {

using cluster::NodeId;
using cluster::NodeSet;

// Each function below fills in its part of `nodes`, which is by NodeId.

void AddVerdicts(const framework::Cycle& cycle, const scheduler::NodeSearch& search,
                 std::vector<NodeExplanation>& nodes) {
  search.diagnosis().Rejected(cycle.nodes().all()).ForEach([&](NodeId node) {
    nodes[node].verdict = Verdict::kFiltered;
  });
  for (const NodeId node : search.feasible()) nodes[node].verdict = Verdict::kFeasible;
  for (NodeId node = 0; node < nodes.size(); ++node) {
    nodes[node].name = cycle.nodes().NameOf(node);
    if (nodes[node].verdict == Verdict::kNotExamined && search.LeftOutByPreFilter(node))
      nodes[node].verdict = Verdict::kFiltered;
  }
}

void AddScores(const scheduler::NodeSearch& search, const std::vector<framework::PluginScores>& breakdown,
               std::vector<NodeExplanation>& nodes) {
  for (size_t i = 0; i < search.totals().size(); ++i) {
    NodeExplanation& node = nodes[search.feasible()[i]];
    node.total = search.totals()[i];
    for (const auto& [plugin, weight, raw, normalized] : breakdown) {
      node.scores.push_back({std::string(plugin), raw[i], normalized[i], normalized[i] * weight});
    }
  }
}

// The pods that the filters took to be on the node already.
std::string NoteNominated(const framework::Cycle& cycle, NodeId node) {
  const auto key_of = [&](cluster::PodId other) { return cycle.cluster().pods()[other].pod->metadata.Key(); };
  const auto names = framework::TextsOf(framework::NominatedAhead(cycle, node), key_of);
  return names.empty() ? "" : " (nominated to this node: " + api::Join(names, ", ") + ")";
}

// Returns the first of each set of nodes that get the same reasons, but for their details.
NodeSet FindExamples(framework::Cycle& cycle, const std::vector<NodeExplanation>& nodes,
                     std::vector<size_t>& stands_for) {
  using enum framework::Ground;
  // Behind any other, as of volumes or devices, one message has many causes.
  constexpr framework::Grounds kPlain = {kNodeSelector, kNodeAffinity, kAddedAffinity,      kCordon,
                                         kTaint,        kHostPort,     kPodCount,           kResource,
                                         kPodAffinity,  kAntiAffinity, kOthersAntiAffinity, kSpread,
                                         kSpreadLabel};
  const std::vector<NodeId>& in_order = cycle.nodes().in_arrival_order();
  NodeSet all = cycle.nodes().all();
  stands_for.assign(in_order.size(), 1);
  if (!cycle.handle().extenders.empty()) return all;

  std::vector<size_t> set_of(nodes.size());
  for (const NodeId node : in_order) set_of[node] = nodes[node].verdict == Verdict::kFiltered ? 1 : 0;
  framework::Diagnosis diagnosis;
  cycle.framework().RunFilter(cycle, 0, all.words(), diagnosis, framework::FilterMode::kAllGrounds);
  // By reason and set, where that reason takes the set's nodes.
  std::map<std::tuple<std::string_view, std::string_view, framework::Ground>, std::map<size_t, size_t>>
      splits;
  size_t set_count = 2;
  for (const framework::Rejection& one : diagnosis.rejections()) {
    std::map<size_t, size_t>& split = splits[{one.plugin, one.message, one.ground}];
    const bool is_plain = kPlain.Has(one.ground);
    cluster::ForEachInWord(one.word, one.nodes, [&](NodeId node) {
      if (!is_plain) split.clear();
      const auto [to, is_new] = split.try_emplace(set_of[node], set_count);
      set_count += is_new ? 1 : 0;
      set_of[node] = to->second;
    });
  }
  NodeSet examples = cycle.nodes().None();
  std::vector<size_t> first_of(set_count, SIZE_MAX);
  for (size_t i = 0; i < in_order.size(); ++i) {
    size_t& first = first_of[set_of[in_order[i]]];
    if (first == SIZE_MAX) examples.Add(in_order[first = i]);
    --stands_for[i];
    ++stands_for[first];
  }
  return examples;
}

void AddReasons(framework::Cycle& cycle, std::vector<NodeExplanation>& nodes,
                std::vector<size_t>* stands_for) {
  for (const framework::Status& status : cycle.framework().RunAllPreFilters(cycle)) {
    for (NodeExplanation& node : nodes)
      node.reasons.push_back({std::string(status.plugin), status.Message(), status.detail, status.ground});
  }
  NodeSet asked = stands_for != nullptr ? FindExamples(cycle, nodes, *stands_for) : cycle.nodes().all();
  framework::Diagnosis diagnosis;
  cycle.framework().RunFilter(cycle, 0, asked.words(), diagnosis, framework::FilterMode::kRunAll);
  for (const framework::Rejection& one : diagnosis.rejections()) {
    cluster::ForEachInWord(one.word, one.nodes, [&](NodeId node) {
      nodes[node].reasons.push_back({std::string(one.plugin), std::string(one.message),
                                     std::string(one.detail) + NoteNominated(cycle, node), one.ground,
                                     one.subject});
    });
  }
}

void AddExtenderReasons(framework::Cycle& cycle, const framework::Diagnosis& diagnosis,
                        std::vector<NodeExplanation>& nodes) {
  for (const framework::Rejection& one : diagnosis.rejections()) {
    const auto is_author = [&](const framework::Extender& extender) {
      return extender.config.name == one.plugin;
    };
    if (std::ranges::none_of(cycle.handle().extenders, is_author)) continue;
    cluster::ForEachInWord(one.word, one.nodes, [&](NodeId node) {
      nodes[node].reasons.push_back(
          {std::string(one.plugin), std::string(one.message), std::string(one.detail)});
    });
  }
}

template <typename Point>
void ShowAt(const framework::Cycle& cycle, std::string_view point, NodeId node,
            std::vector<ExpressionValue>& out) {
  for (const auto& each : cycle.framework().plugins().At<Point>()) {
    const size_t earlier = out.size();
    if (const auto* plugin = dynamic_cast<const framework::ExplainingPlugin*>(each.plugin))
      plugin->ShowExpressions(cycle, point, node, out);
    for (ExpressionValue& shown : std::span(out).subspan(earlier)) shown.plugin = each.name;
  }
}

void AddExpressions(const framework::Cycle& cycle, NodeId id, NodeExplanation& node) {
  std::vector<ExpressionValue>& out = node.expressions;
  const auto of_extenders = [&](std::string_view verb, std::string config::Extender::* path) {
    for (const framework::Extender& extender : cycle.handle().extenders) {
      if ((extender.config.*path).empty() || !extender.endpoint || !extender.IsInterestedIn(cycle.spec()))
        continue;
      const size_t earlier = out.size();
      extender.endpoint->ShowExpressions(cycle, verb, id, out);
      for (ExpressionValue& shown : std::span(out).subspan(earlier)) shown.plugin = extender.config.name;
    }
  };
  ShowAt<framework::FilterPlugin>(cycle, "filter", id, out);
  of_extenders("filter", &config::Extender::filter_verb);
  if (node.verdict != Verdict::kFeasible) return;
  ShowAt<framework::ScorePlugin>(cycle, "score", id, out);
  of_extenders("prioritize", &config::Extender::prioritize_verb);
  ShowAt<framework::PermitPlugin>(cycle, "permit", id, out);
}

}  // namespace

Explainer::Explainer(const simulation::Simulation& simulation, const cluster::Cluster* from)
    : end_(simulation.cluster().moment()),
      has_stand_ins_(!simulation.input().stand_ins.empty()),
      past_(simulation),
      handle_{from != nullptr ? *from : simulation.initial_cluster(),
              {},
              framework::Random(0),
              {},
              simulation.scheduler().handle().extenders},
      profiles_(simulation.scheduler().profiles()) {
  handle_.scheduler_only = simulation.scheduler().handle().scheduler_only;
  handle_.pool_of = simulation.scheduler().handle().pool_of;
}

framework::Cycle Explainer::Replay(const scheduler::Attempt& attempt) {
  past_.Advance(handle_.cluster, attempt.moment);
  handle_.now = attempt.time;
  scheduler::Profile& profile = profiles_[attempt.profile];
  framework::Cycle cycle = profile.framework.Begin(handle_, attempt.pod);

  breakdown_.clear();
  scheduler::ExtenderCalls extenders(attempt.extender_replies);
  // An error is in the pod's message already.
  static_cast<void>(
      search_.Run(cycle, profile.percentage_of_nodes_to_score, attempt.start, extenders, &breakdown_));
  return cycle;
}

framework::Cycle Explainer::BeginNow(cluster::PodId pod) {
  past_.Advance(handle_.cluster, end_);
  const auto profile = std::ranges::find(profiles_, handle_.cluster.pods()[pod].pod->SchedulerName(),
                                         &scheduler::Profile::scheduler_name);
  return profile->framework.Begin(handle_, pod);
}

std::vector<ExpressionValue> Explainer::ExpressionsOfQueue(cluster::PodId pod) {
  past_.Advance(handle_.cluster, end_);
  std::vector<ExpressionValue> shown;
  const api::Pod& object = *handle_.cluster.pods()[pod].pod;
  if (!object.node_name.empty() ||
      std::ranges::count(profiles_, object.SchedulerName(), &scheduler::Profile::scheduler_name) == 0)
    return shown;
  const framework::Cycle cycle = BeginNow(pod);
  ShowAt<framework::PreEnqueuePlugin>(cycle, "preEnqueue", cluster::kNoNode, shown);
  ShowAt<framework::QueueSortPlugin>(cycle, "queueSort", cluster::kNoNode, shown);
  return shown;
}

std::vector<NodeExplanation> Explainer::Explain(const scheduler::Attempt& attempt,
                                                std::vector<size_t>* stands_for) {
  framework::Cycle cycle = Replay(attempt);
  std::vector<NodeExplanation> nodes(cycle.nodes().id_limit());
  AddVerdicts(cycle, search_, nodes);
  AddScores(search_, breakdown_, nodes);
  AddReasons(cycle, nodes, stands_for);
  AddExtenderReasons(cycle, search_.diagnosis(), nodes);

  const framework::Status& left_out = search_.diagnosis().absent_status();
  std::vector<NodeExplanation> in_input_order;
  in_input_order.reserve(nodes.size());
  for (const NodeId id : cycle.nodes().in_arrival_order()) {
    NodeExplanation& node = in_input_order.emplace_back(std::move(nodes[id]));
    if (has_stand_ins_) AddExpressions(cycle, id, node);
    if (stands_for != nullptr && (*stands_for)[in_input_order.size() - 1] == 0) continue;
    if (node.verdict == Verdict::kFiltered && node.reasons.empty()) {
      node.reasons.push_back({std::string(left_out.plugin), left_out.Message()});
    }
  }
  return in_input_order;
}

}  // namespace schedlab::explain
