#include "config/behaviours.h"
#include "lint/linter.h"
#include "plugins/pod_topology_spread/pod_topology_spread.h"

namespace schedlab::lint {
namespace {

using cluster::NodeId;
using cluster::NodeSet;

bool IsRollingDeployment(const Subject& subject) {
  return subject.workload != nullptr && subject.workload->metadata.kind == "Deployment" &&
         subject.workload->strategy.type == "RollingUpdate";
}

std::string KeyOf(const api::TopologySpreadConstraint& rule) {
  return api::Mention(rule.topology_key, api::IsLabelKey);
}

// One hard spread constraint that has a selector.
class Spread {
 public:
  Spread(Linter& linter, const Subject& subject, size_t index)
      : linter_(linter),
        subject_(subject),
        index_(index),
        rule_(subject.spec().topology_spread_constraints[index]),
        topology_(linter.nodes().TopologyOf(rule_.topology_key)) {}

  void CheckOldPods() {
    if (!subject_.rolled || !IsRollingDeployment(subject_) || subject_.workload->replicas < 2 ||
        api::Contains(rule_.match_label_keys, api::kLabelPodTemplateHash) ||
        !rule_.label_selector->Matches(subject_.pod->metadata.labels)) {
      return;
    }
    Report(Severity::kWarning, "spread-counts-old-pods",
           fmt::format("during a rollout the spread over {} counts the old pods too, so the new ones can end "
                       "up further apart than maxSkew",
                       KeyOf(rule_)),
           "add matchLabelKeys: [pod-template-hash]");
  }

  void CheckTaintedNodes() {
    if (rule_.node_taints_policy == "Honor" ||
        !(subject_.FailedOn(Ground::kSpread) || subject_.FailedOn(Ground::kSpreadLabel)))
      return;
    const cluster::Partition& counted = topology_.Over(CountedNodes());
    if (std::cmp_less(counted.domain_count, rule_.min_domains.value_or(1))) return;
    const cluster::GroupId group =
        linter_.cluster().groups().GroupOf({{rule_.label_selector, {std::string(subject_.namespace_name)}}});
    const cluster::DomainCounts& counts =
        linter_.cluster().Count(group, counted, cluster::Terminating::kIgnored);
    const NodeSet& closed = linter_.nodes().Untolerated(subject_.spec().tolerations);
    int32_t least_open = INT32_MAX;
    NodeId emptiest = cluster::kNoNode;
    std::vector<NodeId> in_order;
    linter_.nodes().order().Append(*counted.nodes, in_order);
    for (const NodeId node : in_order) {
      if (!closed.Has(node)) least_open = std::min(least_open, counts.InDomainOf(node));
      if (emptiest == cluster::kNoNode && counts.InDomainOf(node) == counts.min()) emptiest = node;
    }
    if (least_open == INT32_MAX || least_open - counts.min() < rule_.max_skew) return;
    Report(Severity::kWarning, "spread-counts-tainted-nodes",
           fmt::format("its pods may not use node {}, which is {}, yet the spread over {} counts that node "
                       "and lets no other get further ahead of it",
                       linter_.nodes().NameOf(emptiest),
                       linter_.nodes().cordoned().Has(emptiest) ? "cordoned" : "tainted", KeyOf(rule_)),
           "add nodeTaintsPolicy: Honor");
  }

  void CheckEmptyDomains() {
    if (rule_.min_domains || rule_.topology_key == api::kLabelHostname || subject_.count < 2) return;
    const size_t domains = topology_.Over(CountedNodes()).domain_count;
    if (domains == 0) return;
    const std::string_view wanted = WantedDomainWithoutNodes();
    if (domains > 1 && wanted.empty()) return;
    Report(Severity::kNote, "spread-lacks-domains",
           wanted.empty()
               ? fmt::format("all its nodes have the same {}, so the spread has nothing to even out",
                             KeyOf(rule_))
               : fmt::format("no node has {}={}, so the spread does not count that domain", KeyOf(rule_),
                             api::Mention(wanted, api::IsLabelValue)),
           "set minDomains to hold pods back until there are nodes in more domains");
  }

 private:
  NodeSet CountedNodes() const {
    const api::PodSpec& spec = subject_.spec();
    const cluster::NodeTable& nodes = linter_.nodes();
    NodeSet labelled = nodes.all();
    for (const api::TopologySpreadConstraint& other : spec.topology_spread_constraints) {
      if (other.when_unsatisfiable == api::kDoNotSchedule)
        labelled &= nodes.TopologyOf(other.topology_key).labelled();
    }
    return plugins::NodesCountedBy(rule_, spec, nodes, labelled);
  }

  // One that the required node affinity names, or an empty string.
  std::string_view WantedDomainWithoutNodes() const {
    const auto& required = subject_.spec().node_affinity.required;
    if (!required) return {};
    for (const api::NodeSelectorTerm& term : required->terms) {
      for (const auto& [key, op, values] : term.match_expressions) {
        if (key != rule_.topology_key || op != "In") continue;
        for (const std::string& value : values) {
          if (linter_.nodes().Matching(api::Requirement{key, op, {value}}).Count() == 0) return value;
        }
      }
    }
    return {};
  }

  void Report(Severity severity, std::string_view code, std::string problem, std::string remedy) {
    linter_.Report(subject_,
                   {severity, code, ConstraintField(index_), std::move(problem), std::move(remedy)});
  }

  Linter& linter_;
  const Subject& subject_;
  size_t index_;
  const api::TopologySpreadConstraint& rule_;
  const cluster::Topology& topology_;
};

void CheckConstraint(Linter& linter, const Subject& subject, size_t index) {
  const api::TopologySpreadConstraint& rule = subject.spec().topology_spread_constraints[index];
  if (!rule.label_selector || (rule.label_selector->empty() && rule.match_label_keys.empty())) {
    linter.Report(subject, {Severity::kWarning, "spread-without-selector", ConstraintField(index),
                            fmt::format("the spread over {} has {} labelSelector, so it counts no pods and "
                                        "spreads nothing",
                                        KeyOf(rule), rule.label_selector ? "an empty" : "no"),
                            "select the labels of its own pods"});
  } else if (rule.when_unsatisfiable == api::kDoNotSchedule) {
    Spread spread(linter, subject, index);
    spread.CheckOldPods();
    spread.CheckTaintedNodes();
    spread.CheckEmptyDomains();
  }
}

// A rule that lets each of `places` hold one replica, old or new.
void CheckRoomToRoll(Linter& linter, const Subject& subject, size_t places, std::string_view rule,
                     std::string field) {
  const int64_t replicas = subject.workload->replicas;
  const api::UpdateStrategy& strategy = subject.workload->strategy;
  const api::IntOrString quarter{.text = "25%"};
  const int64_t surge = strategy.max_surge.value_or(quarter).Of(replicas, /*round_up=*/true);
  const int64_t unavailable = std::max<int64_t>(
      strategy.max_unavailable.value_or(quarter).Of(replicas, /*round_up=*/false), surge == 0 ? 1 : 0);
  const auto room = static_cast<int64_t>(places);
  if (room == 0 || replicas - unavailable < room) return;
  linter.Report(subject, {Severity::kWarning, "rollout-has-no-room", std::move(field),
                          fmt::format("a rollout cannot finish: {} leaves room for {} of its pods, and the "
                                      "strategy keeps {} running until a new one is ready",
                                      rule, room, replicas - unavailable),
                          replicas > room ? "lower replicas, or add nodes"
                                          : "set strategy.rollingUpdate.maxUnavailable to 1, or add a node"});
}

bool RepelsOtherRevisions(const api::PodAffinityTerm& term, const Subject& subject) {
  const api::StringMap& labels = subject.pod->metadata.labels;
  const bool covers_own_namespace =
      term.namespace_selector
          ? term.namespace_selector->empty()
          : term.namespaces.empty() || api::Contains(term.namespaces, subject.namespace_name);
  return covers_own_namespace && term.label_selector && term.label_selector->Matches(labels) &&
         !api::Contains(term.match_label_keys, api::kLabelPodTemplateHash);
}

void CheckRollout(Linter& linter, const Subject& subject) {
  const api::PodSpec& spec = subject.spec();
  const auto usable_nodes = [&] {
    NodeSet usable = linter.nodes().RequiredBy(spec);
    usable -= linter.nodes().Untolerated(spec.tolerations);
    return usable;
  };
  for (const PodTerm& rule : PodTermsOf(spec)) {
    if (!rule.anti || !rule.required || !RepelsOtherRevisions(*rule.term, subject)) continue;
    const cluster::Topology& topology = linter.nodes().TopologyOf(rule.term->topology_key);
    const NodeSet usable = usable_nodes();
    NodeSet labelled = usable;
    labelled &= topology.labelled();
    // A node without the label takes any number.
    if (labelled != usable) continue;
    CheckRoomToRoll(linter, subject, topology.Over(usable).domain_count, "its anti-affinity", rule.Field());
    return;
  }
  const bool sidecars_count = linter.cluster().release().Has(config::Behaviour::kSidecarHostPorts);
  for (const bool init : {false, true}) {
    const std::vector<api::Container>& containers = init ? spec.init_containers : spec.containers;
    const auto holder = std::ranges::find_if(containers, [&](const api::Container& one) {
      return (!init || (sidecars_count && one.IsSidecar())) &&
             std::ranges::any_of(one.ports,
                                 [](const api::ContainerPort& port) { return port.host_port != 0; });
    });
    if (holder == containers.end()) continue;
    CheckRoomToRoll(linter, subject, usable_nodes().Count(), "its host port",
                    fmt::format("spec.{}[{}].ports", init ? "initContainers" : "containers",
                                holder - containers.begin()));
    return;
  }
}

}  // namespace

void LintSpreading(Linter& linter) {
  for (const Subject& subject : linter.subjects()) {
    for (size_t i = 0; i < subject.spec().topology_spread_constraints.size(); ++i)
      CheckConstraint(linter, subject, i);
    if (IsRollingDeployment(subject)) CheckRollout(linter, subject);
  }
}

}  // namespace schedlab::lint
