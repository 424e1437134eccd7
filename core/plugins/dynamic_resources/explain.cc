#include "plugins/dynamic_resources/explain.h"

#include "config/behaviours.h"
#include "plugins/dynamic_resources/explain_claims.h"
#include "plugins/dynamic_resources/explain_fixes.h"
#include "plugins/dynamic_resources/explain_teller.h"

namespace schedlab::plugins {
namespace dra {
namespace {

void AddTale(Inquiry& inquiry, const Errand& errand, Tale tale) {
  const Slot* slot = tale.slot;
  Finding* finding = inquiry.Add(tale.ground, tale.lack, slot != nullptr ? slot->request : 0,
                                 std::move(tale.gist), tale.gap);
  if (finding != nullptr) {
    finding->title = std::move(tale.title);
    finding->predicate = Predicate::Of("has", "have", tale.lack);
    finding->lack = std::move(tale.lack);
    finding->is_error = tale.is_error;
    if (tale.ground == Ground::kDevices) finding->new_node = Finding::NewNode::kPasses;
    finding->fixes = [errand](Complaint& complaint) { MendSearch(complaint, errand); };
    if (slot != nullptr && slot->spec->origin.value.exists()) {
      finding->origin = slot->spec->origin.value;
      finding->field =
          fmt::format("spec.devices.requests[{}]", errand.demand().requests[slot->request].position);
    } else {
      finding->Locate(inquiry.cycle.pod().metadata, inquiry.cycle.spec().resource_claims.empty()
                                                        ? "spec.containers"
                                                        : "spec.resourceClaims");
    }
  }
  inquiry.Itemize(std::move(tale.points));
}

// The search ends at one request. Those after it are then searched for without it, as they may fail too.
void ExplainSearch(Inquiry& inquiry, State& state) {
  constexpr size_t kMostRequests = 3;
  std::vector<std::string> told;
  for (uint32_t from = 0; told.size() < kMostRequests;) {
    const Teller teller(inquiry.cycle, state, inquiry.node, from);
    std::optional<Tale> tale = teller.Tell();
    if (!tale) return;
    const size_t requests = teller.errand().demand().requests.size();
    from = teller.is_dead_end() ? tale->slot->request + 1 : requests;
    const bool is_new = !api::Contains(told, tale->lack);
    told.push_back(tale->lack);
    if (is_new) AddTale(inquiry, teller.errand(), std::move(*tale));
    if (from == requests) return;
  }
}

}  // namespace

void ExplainRejection(Inquiry& inquiry, State& state) {
  const Cycle& cycle = inquiry.cycle;
  if (state.obstacle) {
    Finding obstacle = DescribeObstacle(cycle.cluster(), cycle.pod(), *state.obstacle);
    if (Finding* finding = inquiry.Add(obstacle.ground, obstacle.key, 0, obstacle.predicate.one)) {
      obstacle.message = std::move(finding->message);
      *finding = std::move(obstacle);
    }
    return;
  }
  if (inquiry.ground == Ground::kDevices) ExplainSearch(inquiry, state);
  for (const PodClaim& claim : state.claims) {
    if (!claim.allocated() || inquiry.ground == Ground::kOther) continue;
    const auto& selector = claim.object->status.allocation->node_selector;
    if ((inquiry.ground == Ground::kDevicesElsewhere && inquiry.subject == claim.entry) ||
        (selector && !cycle.nodes().Matching(*selector).Has(inquiry.node)))
      ExplainAllocation(inquiry, claim);
  }
}

std::vector<std::string> ExplainChoices(const Cycle& cycle, State& state, NodeId node) {
  if (state.empty() || state.QuestOn(cycle, node).verdicts == nullptr) return {};
  return Teller(cycle, state, node).TellChoices();
}

std::string DescribeSearch(const Cycle& cycle, State& state, NodeId node) {
  const std::optional<Tale> tale = Teller(cycle, state, node).Tell();
  return tale ? OnOneLine(tale->gist, tale->points) : "";
}

}  // namespace dra

bool MayUseDevices(const Cycle& cycle) {
  dra::ExtendedNeeds needs;
  needs.Read(cycle.cluster(), cycle.info());
  return !cycle.spec().resource_claims.empty() || !needs.supplied.empty();
}

std::optional<Finding> FindAbsentClaim(const cluster::Cluster& cluster, const api::Pod& pod) {
  std::vector<dra::PodClaim> claims;
  const std::optional<dra::Obstacle> obstacle = dra::FindClaims(cluster, pod, claims);
  if (!obstacle || !cluster.release().Has(config::Behaviour::kDynamicResources)) return std::nullopt;
  // The controller knows why it has made no claim from a template that exists.
  const auto& model = pod.spec->resource_claims[obstacle->entry].resource_claim_template_name;
  if (obstacle->kind == dra::Obstacle::Kind::kNotMade && model &&
      cluster.store().Find<api::ResourceClaimTemplate>(pod.metadata.namespace_name, *model))
    return std::nullopt;
  return dra::DescribeObstacle(cluster, pod, *obstacle);
}

}  // namespace schedlab::plugins
