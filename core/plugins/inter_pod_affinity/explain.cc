#include "plugins/explaining.h"
#include "plugins/inter_pod_affinity/inter_pod_affinity.h"

namespace schedlab::plugins {
namespace {

std::string TermField(std::string_view kind, size_t index) {
  return fmt::format("affinity.{}.{}[{}]", kind, kRequired, index);
}

std::string SelectorOf(const api::PodAffinityTerm& term) {
  if (!term.label_selector) return "no labelSelector";
  return term.label_selector->empty() ? "any pod" : term.label_selector->ToString();
}

Predicate SharesDomain(const std::string& key, std::string_view pod) {
  if (key == api::kLabelHostname) return Predicate::Of("already runs", "already run", pod);
  const std::string domain = DomainsOf(key) == "zones" ? "zone" : key;
  return Predicate::Of("shares", "share", fmt::format("a {} with {}", domain, pod));
}

std::string Holds(const Inquiry& inquiry, const std::string& key, PodId other) {
  return fmt::format("{} holds {}", key == api::kLabelHostname ? "the node" : LabelOf(inquiry.object(), key),
                     inquiry.cycle.cluster().pods()[other].pod->metadata.Key());
}

void SoftenAntiAffinity(Complaint& complaint, const Document& owner, size_t index, int cost) {
  complaint
      .Offer("anti-affinity", fmt::format("{}[{}]", owner.name, index), cost, owner,
             {fmt::format("Make the pod anti-affinity of {} a preference", owner.name),
              MakePreferred(owner, "podAntiAffinity", index, index + 1)})
      .risk = "Pods that were kept apart may then fail together.";
}

void RelaxAntiAffinity(Complaint& complaint, size_t index) {
  const Document& owner = complaint.document;
  if (complaint.finding.key != api::kLabelHostname) {
    complaint
        .Offer("topologyKey", cost::kAdjust + 5,
               {fmt::format("Narrow the pod anti-affinity of {} from {} to single nodes", owner.name,
                            complaint.finding.key),
                {owner.Set(TermField("podAntiAffinity", index) + ".topologyKey",
                           std::string(api::kLabelHostname))}})
        .risk = fmt::format("Its pods may then share a {}, and fail with it.", complaint.finding.key);
  }
  SoftenAntiAffinity(complaint, owner, index, cost::kGiveUp);
}

// The terms count as one rule, since one pod must match them all.
void ExplainPodAffinity(Inquiry& inquiry) {
  const auto& terms = inquiry.cycle.spec().pod_affinity.required;
  Finding* finding = inquiry.Add(Ground::kPodAffinity, terms[0].topology_key, 0, inquiry.detail);
  if (finding == nullptr) return;
  const std::string selectors = Listed(TextsOf(terms, SelectorOf));
  finding->title = "Pod affinity";
  finding->predicate =
      Predicate::Of("is", "are", fmt::format("not near a pod that it must join ({})", selectors));
  if (terms.size() > 1) finding->note = "One and the same pod must match every term of the pod affinity.";
  finding->Locate(inquiry.cycle.pod().metadata, "spec." + TermField("podAffinity", 0));
  finding->fixes = [count = terms.size()](Complaint& complaint) {
    complaint
        .Offer("pod affinity", cost::kGiveUp,
               {fmt::format("Make the pod affinity of {} a preference", complaint.document.name),
                MakePreferred(complaint.document, "podAffinity", 0, count)})
        .risk = "It may then run far from the pods that it needs.";
  };
}

}  // namespace

// Filter tests affinity first, so the ground tells whether that failed.
void InterPodAffinity::ExplainRejection(Inquiry& inquiry) {
  if (inquiry.ground == Ground::kOther) return;
  if (inquiry.ground == Ground::kPodAffinity) ExplainPodAffinity(inquiry);
  ExplainAntiAffinity(inquiry);
  ExplainOthersAntiAffinity(inquiry);
}

void InterPodAffinity::ExplainAntiAffinity(Inquiry& inquiry) {
  const auto& terms = inquiry.cycle.spec().pod_anti_affinity.required;
  for (size_t i = 0; i < terms.size(); ++i) {
    const std::string& key = terms[i].topology_key;
    const auto other =
        FindNear(inquiry.cycle, inquiry.node, rules_.Read(inquiry.cycle)->unwanted[i].group, key);
    Finding* finding =
        other ? inquiry.Add(Ground::kAntiAffinity, key, i, Holds(inquiry, key, *other)) : nullptr;
    if (finding == nullptr) continue;
    finding->title = "Pod anti-affinity";
    finding->message = kAntiAffinity.message;
    finding->predicate =
        SharesDomain(key, fmt::format("a pod that it must avoid ({})", SelectorOf(terms[i])));
    finding->Locate(inquiry.cycle.pod().metadata, "spec." + TermField("podAntiAffinity", i));
    if (key == api::kLabelHostname) finding->new_node = Finding::NewNode::kPasses;
    if (key == api::kLabelZone) finding->new_node = Finding::NewNode::kPassesInNewZone;
    finding->fixes = [i](Complaint& complaint) { RelaxAntiAffinity(complaint, i); };
  }
}

void InterPodAffinity::ExplainOthersAntiAffinity(Inquiry& inquiry) {
  const Cycle& cycle = inquiry.cycle;
  cluster::PodGroups& groups = cycle.cluster().groups();
  groups.ForEachTermOn(cycle.info().id, [&](const cluster::AffinityTerm& term) {
    if (term.kind != cluster::AffinityTerm::Kind::kRequiredAntiAffinity) return;
    const std::string& key = term.topology_key;
    const auto holder = FindNear(inquiry.cycle, inquiry.node, term.holders, key);
    if (!holder) return;
    const api::Pod& other = *cycle.cluster().pods()[*holder].pod;
    const auto& terms = other.spec->pod_anti_affinity.required;
    const auto written = std::ranges::find_if(terms, [&](const api::PodAffinityTerm& one) {
      return one.topology_key == key &&
             groups.GroupOf({cluster::PodQuery::Of(one, other.metadata.namespace_name)}) == term.targets;
    });
    // Replicas that keep each other away would show one rule from both sides.
    if (written == terms.end() || (api::Contains(cycle.spec().pod_anti_affinity.required, *written) &&
                                   groups.Contains(term.targets, *holder))) {
      return;
    }
    Finding* finding = inquiry.Add(Ground::kOthersAntiAffinity, key, term.holders,
                                   Holds(inquiry, key, *holder) + ", which avoids " + SelectorOf(*written));
    if (finding == nullptr) return;
    const auto index = static_cast<size_t>(written - terms.begin());
    finding->title = "Another pod's anti-affinity";
    finding->message = kExisting.message;
    finding->predicate = SharesDomain(key, "a pod whose anti-affinity keeps it away");
    finding->Locate(other.metadata, "spec." + TermField("podAntiAffinity", index));
    if (key == api::kLabelHostname) finding->new_node = Finding::NewNode::kPasses;
    finding->fixes = [index, pod = *holder](Complaint& complaint) {
      // An old replica keeps its rule whatever the template says.
      if (complaint.IsSibling(pod)) return;
      if (const auto owner = complaint.DocumentOf(pod))
        SoftenAntiAffinity(complaint, *owner, index, cost::kIntrusive);
    };
  });
}

std::optional<PodId> InterPodAffinity::FindNear(const Cycle& cycle, NodeId node, cluster::GroupId group,
                                                const std::string& topology_key) {
  const cluster::Cluster& cluster = cycle.cluster();
  const cluster::Topology& topology = cycle.nodes().TopologyOf(topology_key);
  const auto [at, is_new] =
      residents_.Ensure(cycle, [](auto& all) { all.clear(); }).try_emplace({group, topology_key});
  auto& residents = at->second;
  if (is_new) {
    cluster.ForEachPlaced(group, [&](PodId other) {
      residents.try_emplace(topology.DomainOf(cluster.StateOf(other).node), other);
    });
    residents.erase(cluster::kNoDomain);
  }
  const auto found = residents.find(topology.DomainOf(node));
  return found != residents.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace schedlab::plugins
