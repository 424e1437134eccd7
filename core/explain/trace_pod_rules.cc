// The Tracer's rules that concern other pods.
#include <fmt/format.h>

#include <algorithm>

#include "api/names.h"
#include "api/well_known.h"
#include "explain/tracer.h"

namespace schedlab::explain {
namespace {

using cluster::DomainId;
using cluster::GroupId;
using cluster::NodeId;
using cluster::NodeSet;
using cluster::PodId;

std::string TermField(std::string_view kind, size_t index) {
  return fmt::format("spec.affinity.{}.requiredDuringSchedulingIgnoredDuringExecution[{}]", kind, index);
}

std::string SelectorOf(const api::PodAffinityTerm& term) {
  if (!term.label_selector) return "no labelSelector";
  return term.label_selector->empty() ? "any pod" : term.label_selector->ToString();
}

// "zones" for the zone label.
std::string DomainsOf(const std::string& key) {
  if (key == api::kLabelHostname) return "nodes";
  return key == api::kLabelZone || key == api::kLabelBetaZone ? "zones" : key;
}

Predicate Near(const std::string& key, std::string_view pod) {
  if (key == api::kLabelHostname) return Predicate::Of("already runs", "already run", pod);
  const std::string domain = DomainsOf(key) == "zones" ? "zone" : key;
  return Predicate::Of("shares", "share", fmt::format("a {} with {}", domain, pod));
}

GroupId GroupOf(const framework::Cycle& cycle, const api::PodAffinityTerm& term,
                const api::ObjectMeta& holder) {
  return cycle.cluster().groups().GroupOf({cluster::PodQuery::Of(term, holder.namespace_name)});
}

// The nodes whose domains a hard constraint counts.
NodeSet CountedBy(const framework::Cycle& cycle, const api::TopologySpreadConstraint& constraint) {
  const cluster::NodeTable& nodes = cycle.nodes();
  NodeSet counted =
      constraint.node_affinity_policy == "Ignore" ? nodes.all() : nodes.RequiredBy(cycle.spec());
  if (constraint.node_taints_policy == "Honor") counted -= nodes.Untolerated(cycle.spec().tolerations);
  for (const api::TopologySpreadConstraint& one : cycle.spec().topology_spread_constraints) {
    if (one.when_unsatisfiable == api::kDoNotSchedule)
      counted &= nodes.TopologyOf(one.topology_key).labelled();
  }
  return counted;
}

std::string DescribeCounts(const framework::Cycle& cycle, const cluster::DomainCounts& counts) {
  const NodeSet& tainted = cycle.nodes().Untolerated(cycle.spec().tolerations);
  std::map<std::pair<int32_t, std::string>, bool> usable;
  counts.partition().nodes->ForEach([&](NodeId node) {
    const std::string& domain = *counts.topology().ValueOf(counts.topology().DomainOf(node));
    usable[{counts.InDomainOf(node), domain}] |= !tainted.Has(node) && !cycle.nodes().cordoned().Has(node);
  });
  std::vector<std::string> all;
  std::vector<std::string> traps;
  for (const auto& [domain, is_usable] : usable) {
    all.push_back(fmt::format("{} in {}", domain.first, domain.second));
    if (!is_usable && domain.first == counts.min()) traps.push_back(domain.second);
  }
  std::string note = fmt::format("The spread counts these pods: {}.", Listed(all, 6));
  if (traps.empty()) return note;
  return note + fmt::format(" The pod cannot go to {}, which still {} the minimum at {}.", Listed(traps),
                            traps.size() == 1 ? "holds" : "hold", counts.min());
}

}  // namespace

void Tracer::TraceSpread() {
  const auto& constraints = cycle_.spec().topology_spread_constraints;
  for (size_t i = 0; i < constraints.size(); ++i) {
    const std::string& key = constraints[i].topology_key;
    if (constraints[i].when_unsatisfiable != api::kDoNotSchedule) continue;
    if (node().metadata.labels.Has(key)) {
      TraceSkew(i);
    } else if (Rule* rule = Hit(Kind::kSpreadLabel, key, i, "the node has " + LabelOf(key))) {
      rule->shown.title = "Topology spread";
      rule->shown.message = "node(s) didn't match pod topology spread constraints (missing required label)";
      rule->predicate = Predicate::Of("lacks", "lack", fmt::format("the label {} that it spreads over", key));
      Locate(*rule, pod(), fmt::format("spec.topologySpreadConstraints[{}].topologyKey", i));
    }
  }
}

void Tracer::TraceSkew(size_t index) {
  const api::TopologySpreadConstraint& constraint = cycle_.spec().topology_spread_constraints[index];
  const std::string& key = constraint.topology_key;
  std::optional<api::LabelSelector> selector = constraint.label_selector;
  if (!selector) return;
  for (const std::string& label : constraint.match_label_keys) {
    if (pod().labels.Has(label))
      selector->match_expressions.push_back({label, "In", {pod().labels.Get(label)}});
  }
  if (selector->empty()) return;
  const cluster::DomainCounts& counts = cycle_.cluster().Count(
      cycle_.cluster().groups().GroupOf({{selector, {pod().namespace_name}}}),
      cycle_.nodes().TopologyOf(key).Over(CountedBy(cycle_, constraint)), cluster::Terminating::kIgnored);
  const size_t domains = counts.partition().domain_count;
  const bool too_few = domains < static_cast<size_t>(constraint.min_domains.value_or(1));
  const int32_t with_pod = counts.InDomainOf(node_) + (selector->Matches(pod().labels) ? 1 : 0);
  const int32_t least = too_few ? 0 : counts.min();
  if (with_pod - least <= constraint.max_skew) return;

  const std::string place = key == api::kLabelHostname ? "the node" : node().metadata.labels.Get(key);
  const std::string detail =
      fmt::format("{} would hold {} against a minimum of {}, and maxSkew is {}", place,
                  Counted(static_cast<size_t>(with_pod), "pod"), least, constraint.max_skew);
  Rule* rule = Hit(Kind::kSpread, key, index, detail, with_pod - least);
  if (rule == nullptr) return;
  rule->shown.title = "Topology spread";
  rule->shown.message = "node(s) didn't match pod topology spread constraints";
  rule->shown.note =
      too_few ? fmt::format("The spread finds {} and minDomains is {}, so the minimum counts as 0.",
                            Counted(domains, "domain"), constraint.min_domains.value_or(1))
              : DescribeCounts(cycle_, counts);
  rule->predicate = Predicate::Of(
      "would", "would",
      fmt::format("break its spread over {} (maxSkew {})", DomainsOf(key), constraint.max_skew));
  Locate(*rule, pod(), fmt::format("spec.topologySpreadConstraints[{}]", index));
}

std::optional<PodId> Tracer::FindNear(GroupId group, const std::string& topology_key) {
  const cluster::Cluster& cluster = cycle_.cluster();
  const cluster::Topology& topology = cycle_.nodes().TopologyOf(topology_key);
  const auto [at, is_new] = residents_.try_emplace({group, topology_key});
  std::map<DomainId, PodId>& residents = at->second;
  if (is_new) {
    cluster.ForEachPlaced(group, [&](PodId other) {
      residents.try_emplace(topology.DomainOf(cluster.StateOf(other).node), other);
    });
    residents.erase(cluster::kNoDomain);
  }
  const auto found = residents.find(topology.DomainOf(node_));
  return found != residents.end() ? std::optional(found->second) : std::nullopt;
}

// The filter tests affinity first, so its message tells whether that failed. The terms count as one rule,
// since one pod must match them all.
void Tracer::TracePodAffinity() {
  const auto& terms = cycle_.spec().pod_affinity.required;
  if (reason_->message != "node(s) didn't match pod affinity rules") return;
  Rule* rule = Hit(Kind::kPodAffinity, terms[0].topology_key, 0, reason_->detail);
  if (rule == nullptr) return;
  std::vector<std::string> selectors;
  selectors.reserve(terms.size());
  for (const api::PodAffinityTerm& term : terms) selectors.push_back(SelectorOf(term));
  rule->shown.title = "Pod affinity";
  rule->predicate =
      Predicate::Of("is", "are", fmt::format("not near a pod that it must join ({})", Listed(selectors)));
  if (terms.size() > 1) rule->shown.note = "One and the same pod must match every term of the pod affinity.";
  Locate(*rule, pod(), TermField("podAffinity", 0));
}

void Tracer::TraceAntiAffinity() {
  const auto& terms = cycle_.spec().pod_anti_affinity.required;
  for (size_t i = 0; i < terms.size(); ++i) {
    const std::string& key = terms[i].topology_key;
    const auto other = FindNear(GroupOf(cycle_, terms[i], pod()), key);
    if (!other) continue;
    const std::string detail =
        fmt::format("{} holds {}", key == api::kLabelHostname ? "the node" : LabelOf(key),
                    cycle_.cluster().pods()[*other].pod->metadata.Key());
    if (Rule* rule = Hit(Kind::kAntiAffinity, key, i, detail)) {
      rule->shown.title = "Pod anti-affinity";
      rule->shown.message = "node(s) didn't match pod anti-affinity rules";
      rule->predicate = Near(key, fmt::format("a pod that it must avoid ({})", SelectorOf(terms[i])));
      Locate(*rule, pod(), TermField("podAntiAffinity", i));
    }
  }
}

void Tracer::TraceOthersAntiAffinity() {
  cycle_.cluster().groups().ForEachTermOn(cycle_.info().id, [&](const cluster::AffinityTerm& term) {
    if (term.kind != cluster::AffinityTerm::Kind::kRequiredAntiAffinity) return;
    const auto holder = FindNear(term.holders, term.topology_key);
    if (!holder) return;
    const api::Pod& other = *cycle_.cluster().pods()[*holder].pod;
    const auto& terms = other.spec->pod_anti_affinity.required;
    const auto written = std::ranges::find_if(terms, [&](const api::PodAffinityTerm& one) {
      return one.topology_key == term.topology_key && GroupOf(cycle_, one, other.metadata) == term.targets;
    });
    // Replicas that keep each other away would show one rule from both sides.
    if (written == terms.end() || (api::Contains(cycle_.spec().pod_anti_affinity.required, *written) &&
                                   cycle_.cluster().groups().Contains(term.targets, *holder))) {
      return;
    }
    const std::string detail =
        fmt::format("{} holds {}, which avoids {}",
                    term.topology_key == api::kLabelHostname ? "the node" : LabelOf(term.topology_key),
                    other.metadata.Key(), SelectorOf(*written));
    if (Rule* rule = Hit(Kind::kOthersAntiAffinity, term.topology_key, term.holders, detail)) {
      rule->holder = *holder;
      rule->index = static_cast<size_t>(written - terms.begin());
      rule->shown.title = "Another pod's anti-affinity";
      rule->shown.message = "node(s) didn't satisfy existing pods anti-affinity rules";
      rule->predicate = Near(term.topology_key, "a pod whose anti-affinity keeps it away");
      Locate(*rule, other.metadata, TermField("podAntiAffinity", rule->index));
    }
  });
}

}  // namespace schedlab::explain
