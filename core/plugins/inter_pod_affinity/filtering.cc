#include "plugins/explaining.h"
#include "plugins/inter_pod_affinity/inter_pod_affinity.h"

namespace schedlab::plugins {
namespace {

std::string DescribeSelector(const api::PodAffinityTerm& term) {
  return term.label_selector ? term.label_selector->ToString() : "a term without a labelSelector";
}

}  // namespace

Status InterPodAffinity::PreFilter(const Cycle& cycle, NodeNames&) {
  if (const std::string error = TermsError(cycle.spec()); !error.empty())
    return Status::Unresolvable("parsing pod: " + error);
  cluster::PodGroups& groups = cycle.cluster().groups();
  Rules& rules = rules_.Write(cycle);
  rules.wanted.clear();
  rules.unwanted.clear();
  rules.objectors.clear();

  const auto& affinity = cycle.spec().pod_affinity.required;
  std::vector<cluster::PodQueryView> all_terms;
  all_terms.reserve(affinity.size());
  for (const auto& term : affinity) all_terms.push_back(QueryOf(cycle, term));
  for (const auto& term : affinity)
    rules.wanted.emplace_back(cycle, groups.GroupOfViews(all_terms), term.topology_key);
  for (const auto& term : cycle.spec().pod_anti_affinity.required) {
    rules.unwanted.emplace_back(cycle, groups.GroupOfView(QueryOf(cycle, term)), term.topology_key);
  }
  groups.ForEachTermOn(cycle.info().id, [&](const cluster::AffinityTerm& term) {
    if (term.kind != cluster::AffinityTerm::Kind::kRequiredAntiAffinity) return;
    rules.objectors.emplace_back(cycle, term.holders, term.topology_key);
  });
  const bool objected = std::ranges::any_of(rules.objectors, &Whereabouts::Total);
  return objected || !rules.wanted.empty() || !rules.unwanted.empty() ? Status() : Status::Skip();
}

Status InterPodAffinity::OnTrial(const Cycle& cycle, PodId other, NodeId node, int32_t change) {
  const std::vector<cluster::GroupId>& memberships = cycle.cluster().groups().GroupsOf(other);
  Rules& rules = *rules_.Read(cycle);
  for (auto* list : {&rules.wanted, &rules.unwanted, &rules.objectors}) {
    for (Whereabouts& pods : *list) {
      if (!pods.counts->topology().labelled().Has(node)) continue;
      pods.trial_change += change * static_cast<int32_t>(std::ranges::count(memberships, pods.group));
    }
  }
  return {};
}

bool InterPodAffinity::AddInterest(const Cycle& cycle, framework::Interest& interest) {
  const Rules* rules = rules_.Read(cycle);
  if (rules == nullptr) return false;
  using enum framework::Crowding::Kind;
  const cluster::PodGroups& groups = cycle.cluster().groups();
  for (const auto* list : {&rules->wanted, &rules->unwanted, &rules->objectors}) {
    for (const Whereabouts& pods : *list) {
      interest.AddGroup(groups, pods.group);
      if (!groups.Contains(pods.group, cycle.info().id)) continue;
      if (list != &rules->wanted) {
        interest.AddCrowding({kApart, pods.counts});
      } else if (pods.Total() == 0) {
        interest.AddCrowding({kOther});  // The first replica chooses for the rest.
      }
    }
  }
  return true;
}

void InterPodAffinity::Filter(const Cycle& cycle, NodeFilter& nodes) {
  const Rules* rules = ReadOrFail(rules_, cycle, nodes, "error reading", "PreFilterInterPodAffinity");
  if (rules == nullptr) return;
  FilterByAffinity(cycle, rules->wanted, nodes);
  const auto keep_away = [&](const std::vector<Whereabouts>& list, Reason reason, std::string_view relation) {
    for (const Whereabouts& pods : list) {
      if (pods.Total() == 0) continue;
      nodes.RejectSelected([&](size_t word, uint64_t among) { return pods.Near(word, among); }, reason,
                           [&](NodeId node) {
                             return fmt::format("{} holds {}, {}",
                                                LabelOf(cycle.nodes()[node], *pods.topology_key),
                                                NamePodNear(cycle, pods, node), relation);
                           });
    }
  };
  keep_away(rules->unwanted, kAntiAffinity, "which this pod must keep away from");
  keep_away(rules->objectors, kExisting, "whose anti-affinity keeps this pod away");
}

void InterPodAffinity::FilterByAffinity(const Cycle& cycle, const std::vector<Whereabouts>& wanted,
                                        NodeFilter& nodes) {
  for (const Whereabouts& pods : wanted) {
    nodes.RejectOutside(pods.counts->topology().labelled(), kAffinity,
                        [&](NodeId) { return "the node lacks the label " + *pods.topology_key; });
  }
  // The first of a set of pods that want each other has to go somewhere.
  if (wanted.empty() || (std::ranges::none_of(wanted, &Whereabouts::Total) &&
                         cycle.cluster().groups().Contains(wanted[0].group, cycle.info().id))) {
    return;
  }
  for (const Whereabouts& pods : wanted) {
    nodes.RejectSelected(
        [&](size_t word, uint64_t among) { return among & ~pods.Near(word, among); }, kAffinity,
        [&](NodeId node) {
          return fmt::format(
              "{} holds no pod that matches {}", LabelOf(cycle.nodes()[node], *pods.topology_key),
              api::Join(TextsOf(cycle.spec().pod_affinity.required, DescribeSelector), " and "));
        });
  }
}

std::string InterPodAffinity::NamePodNear(const Cycle& cycle, const Whereabouts& pods, NodeId node) {
  const cluster::Cluster& cluster = cycle.cluster();
  for (const PodId pod : cluster.PodsOn(node)) {
    if (cluster.groups().Contains(pods.group, pod)) return cluster.pods()[pod].pod->metadata.Key();
  }
  return cluster.pods()[FindNear(cycle, node, pods.group, *pods.topology_key).value()].pod->metadata.Key();
}

}  // namespace schedlab::plugins
