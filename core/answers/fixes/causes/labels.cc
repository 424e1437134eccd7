// A node that lacks a label which it ought to have.
#include <fmt/format.h>

#include "answers/fixes/causes/providers.h"
#include "api/well_known.h"
#include "autoscaler/node_faults.h"
#include "document/text.h"
#include "plugins/explaining.h"

namespace schedlab::fixes {
namespace {

struct Label {
  std::string key;
  std::string value;
};

// The one label that would let the node pass, if it has no other value for that key.
std::optional<Label> MissingLabel(const api::NodeSelector& wants, const api::Node& node) {
  const api::StringMap& labels = node.metadata.labels;
  const auto fails = [&](const api::Requirement& one) { return !one.Matches(labels.Find(one.key)); };
  for (const api::NodeSelectorTerm& term : wants.terms) {
    if (std::ranges::count_if(term.match_expressions, fails) != 1) continue;
    const api::Requirement& one = *std::ranges::find_if(term.match_expressions, fails);
    if (labels.Has(one.key) || one.key == api::kLabelHostname || (one.op != "In" && one.op != "Exists"))
      continue;
    const std::string* zone = one.key.ends_with("zone") ? labels.Find(api::kLabelZone) : nullptr;
    if (zone == nullptr) return Label{one.key, one.values.empty() ? "" : one.values[0]};
    if (one.Matches(zone)) return Label{one.key, *zone};
  }
  return std::nullopt;
}

// The CSI driver that sets the label, or an empty text.
std::string DriverBehind(const Obstacle& obstacle, const std::string& key) {
  if (document::Has(key, "kubernetes.io/")) return {};
  std::string driver;
  const cluster::Cluster& cluster = obstacle.cycle.cluster();
  cluster.store().ForEach<api::CsiNode>([&](const api::Ref<api::CsiNode>& node) {
    for (const api::CsiNodeDriver& one : node->drivers) {
      if (api::Contains(one.topology_keys, key)) driver = one.name;
    }
  });
  if (!driver.empty() || obstacle.rule.ground != framework::Ground::kOther) return driver;
  const auto claim =
      cluster.storage().FindClaim(obstacle.cycle.pod().metadata.namespace_name, obstacle.rule.key);
  const auto volume = claim ? cluster.storage().FindVolume(claim->spec.volume_name) : nullptr;
  return volume ? volume->source.driver : "";
}

// Karpenter makes nodes only for labels that its pools name.
Lead InvestigateKarpenter(const Obstacle& obstacle, const Label& label) {
  const auto& pools = obstacle.patient.simulation.pools().all();
  const auto gives = [&](const autoscaler::Pool& pool) {
    return pool.karpenter &&
           (pool.karpenter->labels.Has(label.key) ||
            std::ranges::count(pool.karpenter->requirements, label.key, &api::Requirement::key) > 0);
  };
  const bool is_the_clouds =
      document::Has(label.key, "kubernetes.io/") || label.key.starts_with("karpenter.");
  if (is_the_clouds || obstacle.patient.edited || std::ranges::any_of(pools, gives)) return {};
  Lead lead;
  const Document& owner = obstacle.patient.document;
  for (const autoscaler::Pool& pool : pools) {
    if (!pool.karpenter) continue;
    if (lead.empty()) {
      lead.Add(
          pool.karpenter->metadata, "spec.template",
          fmt::format("Karpenter makes no node for it, since no NodePool gives the label {}.", label.key));
    }
    for (const auto& [key, value] : pool.karpenter->labels) {
      if (value != label.value || value == "true" || obstacle.rule.ground != framework::Ground::kNodeSelector)
        continue;
      lead.remedies.push_back(
          Remedy::Of("selector", key, cost::kMend + 1, owner,
                     {fmt::format("Change {} to {} in the nodeSelector of {}, as Karpenter's pool {} has it",
                                  label.key, key, owner.name, pool.name),
                      {owner.Set(fmt::format("nodeSelector[{}]", key), Quoted(value)),
                       owner.Remove(fmt::format("nodeSelector[{}]", label.key))}}));
    }
    const Document document{pool.karpenter->metadata.origin, "nodepool.karpenter.sh/" + pool.name};
    lead.remedies.push_back(Remedy::Of(
        "pool label", pool.name + label.key, cost::kMend, document,
        {fmt::format("Let Karpenter's pool {} give the label {}={}", pool.name, label.key, label.value),
         {{Operation::Kind::kSet, document.value, fmt::format("spec.template.metadata.labels[{}]", label.key),
           Quoted(label.value)}}}));
    lead.remedies.back().risk = "Karpenter then replaces the nodes of that pool, as they have drifted.";
  }
  return lead;
}

Lead InvestigateLabelOf(const Obstacle& obstacle, NodeId id, Label label, const std::string& driver) {
  const cluster::NodeTable& nodes = obstacle.nodes();
  const api::Node& node = nodes[id];
  const std::optional<Document> document = obstacle.patient.documents.Of(node.metadata);
  if (!document) return {};
  Lack lack{{id}, nodes.in_arrival_order(), label.key};
  std::erase_if(lack.peers, [&](NodeId peer) { return !nodes[peer].metadata.labels.Has(label.key); });
  if (label.value.empty() && !lack.peers.empty())
    label.value = nodes[lack.peers[0]].metadata.labels.Get(label.key);
  lack.then = {plugins::SetLabel(*document, label.key, label.value)};
  lack.assumption = fmt::format("the node then gets {}={}", label.key, label.value);
  Lead lead;
  const auto tell = [&](const std::string& rest) {
    lead.Add(node.metadata, "metadata.labels",
             fmt::format("{} lacks the label {}, {}.", node.metadata.name, label.key, rest));
  };
  const auto offer_label = [&](int cost) {
    lead.remedies.push_back(plugins::Labelling(*document, node, label.key, label.value, cost));
  };
  if (!driver.empty()) {
    tell(fmt::format("which the CSI driver {} sets on each node where it runs", driver));
    lack.name = driver;
    lack.kin = kCsiDrivers;
    lack.role = "the CSI driver " + driver;
    if (document->Is("node")) {
      FollowToProvider(obstacle, lack, lead);
    } else {
      offer_label(cost::kMend);
    }
    return lead;
  }
  if (const std::optional<PodId> twin = obstacle.TwinOn(id);
      twin && obstacle.rule.ground != framework::Ground::kSpreadLabel) {
    tell(fmt::format("which it had when the replica {} went there",
                     obstacle.patient.PodOf(*twin).metadata.name));
    offer_label(cost::kUndo);
    return lead;
  }
  const std::string_view pool = api::MembershipOf(node).pool;
  const std::vector<NodeId> peers = pool.empty() ? std::vector<NodeId>() : autoscaler::PeersOf(nodes, node);
  const auto agrees = [&](NodeId peer) { return nodes[peer].metadata.labels.Get(label.key) == label.value; };
  const bool is_odd = !peers.empty() && std::ranges::all_of(peers, agrees);
  const api::Workload* provider = document::Has(label.key, "/") ? FindProvider(obstacle, lack) : nullptr;
  if (provider != nullptr && KinshipOf(*provider, label.key, "") >= 2 && (is_odd || lack.peers.empty())) {
    tell("which an agent sets");
    FollowToProvider(obstacle, lack, lead);
  } else if (is_odd) {
    tell(fmt::format("which every other node of the pool {} has", pool));
    offer_label(cost::kMend);
  }
  return lead;
}

}  // namespace

Lead InvestigateLabels(const Obstacle& obstacle) {
  constexpr size_t kMostSuspects = 50;
  size_t suspects = 0;
  std::optional<Label> last;
  std::string driver;
  for (const NodeId node : obstacle.blocked) {
    const std::optional<Label> label = MissingLabel(obstacle.rule.wants, obstacle.nodes()[node]);
    if (!label) continue;
    if (!last || last->key != label->key) driver = DriverBehind(obstacle, label->key);
    last = label;
    if (Lead lead = InvestigateLabelOf(obstacle, node, *label, driver); !lead.empty()) return lead;
    if (++suspects == kMostSuspects) break;
  }
  const bool is_unknown = last && obstacle.nodes().TopologyOf(last->key).labelled().Count() == 0;
  return is_unknown && !last->value.empty() ? InvestigateKarpenter(obstacle, *last) : Lead();
}

}  // namespace schedlab::fixes
