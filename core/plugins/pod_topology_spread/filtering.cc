#include "plugins/pod_topology_spread/pod_topology_spread.h"

namespace schedlab::plugins {

Status PodTopologySpread::PreFilter(const Cycle& cycle, NodeNames&) {
  if (const std::string error = SelectorError(cycle.spec(), api::kDoNotSchedule); !error.empty())
    return Status::Error("get constraints from pod: obtaining pod's hard topology spread constraints: " +
                         error);
  Constraints& hard = hard_.Write(cycle);
  if (!Collect(cycle, api::kDoNotSchedule, hard)) return Status::Skip();
  for (Constraint& constraint : hard.list) {
    constraint.counts = &Count(cycle, constraint, hard.labelled);
    constraint.self = cycle.cluster().groups().Contains(constraint.matching, cycle.info().id) ? 1 : 0;
    constraint.too_few_domains = static_cast<int64_t>(constraint.counts->partition().domain_count) <
                                 constraint.written->min_domains.value_or(1);
  }
  return {};
}

// As in kube-scheduler, this takes off even a pod that PreFilter did not count, such as a terminating one.
Status PodTopologySpread::OnTrial(const Cycle& cycle, PodId other, NodeId node, int32_t change) {
  for (Constraint& constraint : hard_.Read(cycle)->list) {
    if (constraint.counts->partition().nodes->Has(node) &&
        cycle.cluster().groups().Contains(constraint.matching, other)) {
      constraint.trial_change += change;
    }
  }
  return {};
}

bool PodTopologySpread::AddInterest(const Cycle& cycle, framework::Interest& interest) {
  const Constraints* hard = hard_.Read(cycle);
  if (hard == nullptr) return false;
  using enum framework::Crowding::Kind;
  for (const Constraint& constraint : hard->list) {
    interest.AddGroup(cycle.cluster().groups(), constraint.matching);
    const int32_t max_skew = constraint.written->max_skew;
    interest.AddCrowding({constraint.self == 1 && max_skew > 0 ? kSpread : kOther, constraint.counts,
                          max_skew, constraint.too_few_domains});
  }
  return true;
}

void PodTopologySpread::Filter(const Cycle& cycle, NodeFilter& nodes) {
  const Constraints* hard = ReadOrFail(hard_, cycle, nodes, "reading", "PreFilterPodTopologySpread");
  if (hard == nullptr) return;
  for (const Constraint& constraint : hard->list) {
    const api::TopologySpreadConstraint& written = *constraint.written;
    const cluster::DomainCounts& counts = *constraint.counts;
    const cluster::Topology& topology = *constraint.topology;
    nodes.RejectOutside(topology.labelled(), kMissingSpreadLabel,
                        [&](NodeId) { return "the node lacks the label " + written.topology_key; });

    const auto skewed = [&](size_t word, uint64_t among) {
      // Outside a trial, every domain is held against the same one.
      if (constraint.trial_change == 0 && written.max_skew > 0)
        return counts.Above(
            int64_t{constraint.too_few_domains ? 0 : counts.min()} + written.max_skew - constraint.self, word,
            among);
      return cluster::SelectInWord(word, among, [&](NodeId node) {
        return constraint.WithPod(node) - constraint.Least(node) > written.max_skew;
      });
    };
    nodes.RejectSelected(skewed, kSkewed, [&](NodeId node) {
      const std::string against =
          constraint.too_few_domains
              ? fmt::format("0, since there are {} domains and minDomains is {}",
                            counts.partition().domain_count, written.min_domains.value_or(1))
              : fmt::format("{} in the emptiest domain", constraint.Least(node));
      return fmt::format("{}={} would hold {} matching pods against {}; maxSkew is {}", written.topology_key,
                         *topology.ValueOf(topology.DomainOf(node)), constraint.WithPod(node), against,
                         written.max_skew);
    });
  }
}

}  // namespace schedlab::plugins
