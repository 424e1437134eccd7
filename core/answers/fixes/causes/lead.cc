#include "answers/fixes/causes/lead.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "document/text.h"

namespace schedlab::fixes {
namespace {

constexpr size_t kLongestQuote = 300;
constexpr size_t kMostMendedNodes = 20;
constexpr size_t kMostInvestigatedGroups = 40;
constexpr size_t kMostLeads = 3;

std::string ReasonAndMessage(document::Value status) {
  std::vector<std::string> parts;
  for (const char* key : {"reason", "message"}) {
    // A link has a token in the place of a message.
    if (const std::string_view text = status[key].text(); !text.empty() && !text.starts_with("hidden-"))
      parts.emplace_back(text);
  }
  return api::Join(parts, ": ");
}

}  // namespace

void Lead::Add(const api::ObjectMeta& object, std::string_view field, std::string text,
               std::string_view quote) {
  size_t end = std::min(quote.size(), kLongestQuote);
  while (end < quote.size() && document::ContinuesCharacter(quote[end])) ++end;
  chain.push_back({std::move(text), fmt::format("{}/{}", api::ToLower(object.kind), object.name),
                   api::WithoutAddresses(quote.substr(0, end)) + (end < quote.size() ? "..." : ""),
                   document::Nearest(object.origin, field).position()});
}

std::optional<PodId> Obstacle::TwinOn(NodeId node) const {
  // A DaemonSet's pods are each for one node, and a StatefulSet's each have their own volumes.
  if (rule.ground == framework::Ground::kOther) return std::nullopt;
  for (const PodId other : cycle.cluster().SortedPodsOn(node)) {
    if (patient.IsSibling(other) && !patient.simulation.IsOutdated(other) &&
        patient.PodOf(other).spec->node_selector == cycle.spec().node_selector &&
        patient.PodOf(other).spec->tolerations == cycle.spec().tolerations)
      return other;
  }
  return std::nullopt;
}

std::string QuoteCondition(const api::ObjectMeta& object, std::string_view type) {
  for (const document::Value condition : object.origin["status"]["conditions"]) {
    if (condition["type"].text() == type) return ReasonAndMessage(condition);
  }
  return {};
}

std::string QuoteTrouble(const api::Pod& pod) {
  for (const char* list : {"initContainerStatuses", "containerStatuses"}) {
    for (const document::Value status : pod.metadata.origin["status"][list]) {
      std::string quote = ReasonAndMessage(status["state"]["waiting"]);
      // These only wait for another container.
      if (!quote.empty() && status["state"]["waiting"]["reason"].text() != "PodInitializing") return quote;
    }
  }
  return QuoteCondition(pod.metadata, "Ready");
}

std::string NamesOf(const cluster::NodeTable& table, const std::vector<NodeId>& nodes) {
  return Listed(framework::TextsOf(nodes, [&](NodeId node) { return table.NameOf(node); }));
}

std::vector<std::pair<Document, NodeId>> DocumentsOf(const Obstacle& obstacle,
                                                     const std::vector<NodeId>& nodes) {
  std::vector<std::pair<Document, NodeId>> found;
  for (const NodeId node : std::span(nodes).first(std::min(nodes.size(), kMostMendedNodes))) {
    std::optional<Document> document = obstacle.patient.documents.Of(obstacle.nodes()[node].metadata);
    const auto is_it = [&](const auto& known) { return known.first.name == document->name; };
    if (document && std::ranges::none_of(found, is_it)) found.emplace_back(*std::move(document), node);
  }
  return found;
}

Lead Investigate(const Obstacle& obstacle) {
  using enum framework::Ground;
  const explain::Rule& rule = obstacle.rule;
  if (rule.ground == kTaint) return InvestigateTaint(obstacle);
  if (rule.ground == kResource) return InvestigateResource(obstacle);
  if (rule.ground == kNoDevices) return InvestigateDevices(obstacle);
  if (rule.ground == kPodCount) return InvestigatePodLimit(obstacle);
  if (rule.wants.terms.empty()) return {};
  Lead lead = InvestigateLabels(obstacle);
  return lead.empty() ? InvestigateLostPlace(obstacle) : lead;
}

std::vector<Lead> InvestigatePod(const Patient& patient) {
  std::vector<Lead> leads = {InvestigateNewRevision(patient), InvestigateClaims(patient),
                             InvestigatePreemptionPolicy(patient)};
  std::erase_if(leads, [](const Lead& lead) { return lead.empty(); });
  return leads;
}

std::vector<RootCause> RootCausesOf(const Patient& patient, const framework::Cycle& cycle,
                                    const explain::Blockers& blockers) {
  if (Lead old = InvestigateOldRevision(patient); !old.empty()) return std::move(old.chain);
  std::vector<Lead> leads = InvestigatePod(patient);
  const auto& groups = blockers.groups();
  for (const auto& group : std::span(groups).first(std::min(groups.size(), kMostInvestigatedGroups))) {
    std::vector<Lead> own;
    for (const size_t rule : group.rules) {
      own.push_back(Investigate({patient, cycle, blockers.rules()[rule], group.nodes}));
      if (own.back().empty()) break;
    }
    if (!own.back().empty()) std::ranges::move(own, std::back_inserter(leads));
  }
  std::vector<RootCause> causes;
  size_t taken = 0;
  for (Lead& lead : leads) {
    if (std::ranges::count(causes, lead.chain[0].text, &RootCause::text) == 0 && ++taken <= kMostLeads)
      std::ranges::move(lead.chain, std::back_inserter(causes));
  }
  return causes;
}

}  // namespace schedlab::fixes
