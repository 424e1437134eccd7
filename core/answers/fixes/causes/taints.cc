// A node that is broken, has not finished starting, or has got a taint that its peers lack.
#include <fmt/format.h>

#include "answers/fixes/causes/providers.h"
#include "api/names.h"
#include "api/well_known.h"
#include "autoscaler/node_faults.h"
#include "document/text.h"
#include "plugins/explaining.h"
#include "plugins/taint_toleration.h"

namespace schedlab::fixes {
namespace {

bool HasTaint(const api::Node& node, std::string_view key) {
  return std::ranges::count(node.taints, key, &api::Taint::key) > 0;
}

// A node joins with such a taint, and an agent takes it off.
bool IsStartupTaint(std::string_view key) {
  const std::string word = api::ToLower(key);
  return std::ranges::any_of(std::array{"not-ready", "notready", "uninitialized", "startup"},
                             [&](const char* part) { return document::Has(word, part); });
}

// What the nodes' documents become once they are rid of the taint, and of its condition if it has one.
std::vector<Operation> Recovery(const Obstacle& obstacle, const std::string& key,
                                const api::ConditionTaint* cause) {
  Change change;
  for (const auto& [document, id] : DocumentsOf(obstacle, obstacle.blocked)) {
    for (const api::Taint& taint : obstacle.nodes()[id].taints) {
      if (taint.key == key) plugins::RemoveTaint(document, taint.ToString(), change);
    }
    size_t index = 0;
    for (const document::Value condition : document.value["status"]["conditions"]) {
      if (cause != nullptr && condition["type"].text() == cause->type)
        change.operations.push_back({Operation::Kind::kSet, document.value,
                                     fmt::format("status.conditions[{}].status", index),
                                     Quoted(cause->type == "Ready" ? "True" : "False")});
      ++index;
    }
  }
  return std::move(change.operations);
}

Lack LackOfTaint(const Obstacle& obstacle, const std::string& key, const api::ConditionTaint* cause) {
  Lack lack{obstacle.blocked, obstacle.nodes().in_arrival_order()};
  std::erase_if(lack.peers, [&](NodeId node) { return HasTaint(obstacle.nodes()[node], key); });
  lack.then = Recovery(obstacle, key, cause);
  lack.assumption = "the taint then goes";
  return lack;
}

Lead InvestigateCondition(const Obstacle& obstacle, const api::ConditionTaint& cause) {
  const api::Node& node = obstacle.nodes()[obstacle.blocked[0]];
  Lack lack = LackOfTaint(obstacle, std::string(cause.taint), &cause);
  if (lack.then.empty()) return {};  // A step has failed it.
  const std::string names = NamesOf(obstacle.nodes(), obstacle.blocked);
  const bool lacks_network =
      autoscaler::LacksNetworkPlugin(node) || cause.taint == api::kTaintNetworkUnavailable;
  const bool is_alone = obstacle.blocked.size() == 1;
  std::string text = fmt::format("{} {} {}={}", names, is_alone ? "has" : "have", cause.type, cause.status);
  if (lacks_network) text += ", for want of a working network plugin (CNI)";
  if (cause.taint == api::kTaintUnreachable) text += ": the kubelet does not answer";
  text +=
      autoscaler::LastingFaults(obstacle.nodes(), node).empty() ? "." : ". A new node would have that too.";
  Lead lead;
  lead.Add(node.metadata, "status.conditions", std::move(text), QuoteCondition(node.metadata, cause.type));
  if (lacks_network) {
    lack.kin = kNetworkPlugins;
    lack.role = "a network plugin (CNI)";
    lack.assumption = "the node is then Ready";
    FollowToProvider(obstacle, lack, lead);
    if (lead.chain.size() == 1 && lack.peers.empty()) {
      Change change = lead.remedies.at(0).sized(0);
      change.title = "Install a network plugin (CNI)";
      lead.remedies[0].sized = [change](size_t) { return change; };
    }
    return lead;
  }
  const std::string title = cause.type == "Ready" ? fmt::format("Mend {}, so that {} Ready again", names,
                                                                is_alone ? "it is" : "they are")
                                                  : fmt::format("Relieve the {} of {}", cause.type, names);
  Remedy& mend = lead.remedies.emplace_back(Remedy::Of(
      "mend node", obstacle.rule.key + node.metadata.name, cost::kMend,
      DocumentsOf(obstacle, obstacle.blocked)[0].first,
      {title, std::move(lack.then), {"kubectl describe node " + ShellQuoted(node.metadata.name)}}));
  mend.risk = "The proof assumes that the taint then goes.";
  mend.is_outside = true;
  return lead;
}

Lead InvestigateStartup(const Obstacle& obstacle, const api::Taint& taint) {
  Lack lack = LackOfTaint(obstacle, taint.key, nullptr);
  const bool of_cloud = taint.key == api::kTaintUninitialized;
  lack.name = of_cloud ? "cloud-controller" : taint.key;
  lack.role = of_cloud ? "the cloud controller manager" : "the agent that removes " + taint.key;
  Lead lead;
  lead.Add(
      obstacle.nodes()[obstacle.blocked[0]].metadata, "spec.taints",
      fmt::format("A node joins with the taint {}, which {} takes off. That has not happened on {}.",
                  taint.key, of_cloud ? lack.role : "an agent", NamesOf(obstacle.nodes(), obstacle.blocked)));
  FollowToProvider(obstacle, lack, lead);
  return lead;
}

Lead InvestigateLateTaint(const Obstacle& obstacle, const api::Taint& taint) {
  for (const auto& [document, id] : DocumentsOf(obstacle, obstacle.blocked)) {
    const api::Node& node = obstacle.nodes()[id];
    const std::optional<PodId> twin = obstacle.TwinOn(id);
    const std::string_view pool = api::MembershipOf(node).pool;
    const std::vector<NodeId> peers =
        pool.empty() ? std::vector<NodeId>() : autoscaler::PeersOf(obstacle.nodes(), node);
    const bool is_odd = peers.size() > 1 && std::ranges::none_of(peers, [&](NodeId peer) {
                          return HasTaint(obstacle.nodes()[peer], taint.key);
                        });
    Remedy remedy = plugins::Untainting(document, node, taint, cost::kUndo);
    if (!document.Is("node") || (!twin && !is_odd) || remedy.sized(0).operations.empty()) continue;
    Lead lead;
    lead.Add(node.metadata, "spec.taints",
             twin
                 ? fmt::format("{} has got the taint {} since the replica {} went there.", node.metadata.name,
                               taint.ToString(), obstacle.patient.PodOf(*twin).metadata.name)
                 : fmt::format("{} is the only node of the pool {} with the taint {}.", node.metadata.name,
                               pool, taint.ToString()));
    remedy.risk = "Whoever set it may have had a reason to keep pods away.";
    lead.remedies.push_back(std::move(remedy));
    return lead;
  }
  return {};
}

}  // namespace

Lead InvestigateTaint(const Obstacle& obstacle) {
  const std::vector<api::Taint>& taints = obstacle.nodes()[obstacle.blocked[0]].taints;
  const auto taint = std::ranges::find(taints, obstacle.rule.key, &api::Taint::ToString);
  if (taint == taints.end()) return {};
  for (const api::ConditionTaint& cause : api::kConditionTaints) {
    if (cause.taint == taint->key) return InvestigateCondition(obstacle, cause);
  }
  if (IsStartupTaint(taint->key)) return InvestigateStartup(obstacle, *taint);
  return plugins::IsConditionTaint(taint->key) ? Lead() : InvestigateLateTaint(obstacle, *taint);
}

}  // namespace schedlab::fixes
