#include "plugins/dynamic_resources/filter.h"

#include "config/behaviours.h"
#include "plugins/dynamic_resources/explain.h"

namespace schedlab::plugins::dra {
namespace {

using Outcome = Search::Outcome;

constexpr Reason DeviceReason(std::string_view message, Ground ground = Ground::kDevices,
                              uint32_t subject = 0) {
  return {Code::kUnschedulableAndUnresolvable, message, ground, subject};
}

std::string NoDetail(NodeId /*node*/) { return {}; }

void FilterByExtendedResources(const Cycle& cycle, const State& state, NodeFilter& nodes) {
  if (state.extended.leftover) {
    nodes.RejectIn(cycle.nodes().all(),
                   DeviceReason("cannot schedule extended resource claim", Ground::kOther), NoDetail);
  }
  for (const cluster::ResourceId resource : state.extended.others) {
    const std::string& name = cycle.cluster().pods().resources()[resource];
    nodes.RejectIf([&](NodeId node) { return !cycle.nodes()[node].allocatable.Has(name); },
                   DeviceReason("cannot fit resource", Ground::kOther),
                   [&](NodeId) { return "the node has no " + name + ", and no DeviceClass supplies it"; });
  }
}

std::string ErrorOn(const Cycle& cycle, State& state, NodeId node) {
  if (state.VerdictOn(cycle, node).outcome == Outcome::kTimedOut)
    return fmt::format("node {}: timed out trying to allocate devices", cycle.nodes().NameOf(node));
  const Demand& demand = state.QuestOn(cycle, node).verdicts->demand();
  state.search.Run(cycle.cluster(), demand, node);
  return state.search.failure().Message(demand, state.KeysOfDemand(cycle.pod()));
}

void FilterBySearch(const Cycle& cycle, State& state, NodeFilter& nodes) {
  const bool limit_is_error = cycle.cluster().release().Has(config::Behaviour::kDeviceErrors);
  const auto outcome_on = [&](NodeId node) { return state.VerdictOn(cycle, node).outcome; };
  const auto is_error = [&](Outcome outcome) {
    return outcome == Outcome::kFailed || (outcome == Outcome::kTimedOut && limit_is_error);
  };
  bool unusual = false;
  std::optional<NodeId> first_error;
  const auto finds_none = [&](NodeId node) {
    const Outcome outcome = outcome_on(node);
    if (outcome > Outcome::kNone) [[unlikely]] {
      unusual = true;
      state.met_limit |= outcome == Outcome::kTimedOut;
      if (!first_error && is_error(outcome)) first_error = node;
    }
    return outcome == Outcome::kNone;
  };
  const auto detail = [&](NodeId node) { return DescribeSearch(cycle, state, node); };
  nodes.RejectIf(finds_none, DeviceReason("cannot allocate all claims"), detail);
  if (!unusual) return;

  // Only the first error is reported. An explanation has each node's own as the detail.
  if (first_error) {
    const std::string& message = state.errors.emplace_front("running \"DynamicResources\" filter plugin: " +
                                                            ErrorOn(cycle, state, *first_error));
    nodes.RejectIf([&](NodeId node) { return is_error(outcome_on(node)); },
                   {Code::kError, message, Ground::kDevices}, detail);
  }
  nodes.RejectIf([&](NodeId node) { return outcome_on(node) == Outcome::kTimedOut; },
                 DeviceReason("timed out trying to allocate devices"), detail);
  nodes.RejectIf([&](NodeId node) { return outcome_on(node) == Outcome::kNoneBesideInvalidPools; },
                 DeviceReason("invalid resource pools were encountered"), detail);
}

NodeSet NodesThatCanUse(const Cycle& cycle, const api::ResourceClaimStatus& status,
                        api::Duration binding_timeout) {
  if (!status.allocation) return cycle.nodes().all();
  if (cycle.cluster().release().Has(config::Behaviour::kDeviceBindingConditions) &&
      HasBindingFailed(status, cycle.handle().now, binding_timeout))
    return cycle.nodes().None();
  const std::optional<api::NodeSelector>& selector = status.allocation->node_selector;
  return selector ? cycle.nodes().Matching(*selector) : cycle.nodes().all();
}

void FilterByAllocations(const Cycle& cycle, State& state, NodeFilter& nodes, api::Duration binding_timeout) {
  if (std::ranges::none_of(state.claims, &PodClaim::allocated)) return;
  std::vector<NodeSet> usable;
  usable.reserve(state.claims.size());
  for (const PodClaim& claim : state.claims)
    usable.push_back(NodesThatCanUse(cycle, claim.object->status, binding_timeout));
  for (size_t at = 0; at < usable.size(); ++at) {
    const auto out_of_reach = [&](size_t word, uint64_t among) {
      const uint64_t rejected = among & ~usable[at].word(word);
      for (size_t other = at; other < usable.size(); ++other)
        state.unavailable[other] |= (rejected & ~usable[other].word(word)) != 0;
      return rejected;
    };
    nodes.RejectSelected(
        out_of_reach,
        DeviceReason("resourceclaim not available on the node", Ground::kDevicesElsewhere,
                     state.claims[at].entry),
        [&](NodeId node) { return DescribeAllocation(cycle, *state.claims[at].object, node); });
  }
}

}  // namespace

void FilterNodes(const Cycle& cycle, State& state, NodeFilter& nodes, api::Duration binding_timeout) {
  state.filtered = true;
  if (!state.extended.supplied.empty()) FilterByExtendedResources(cycle, state, nodes);
  FilterBySearch(cycle, state, nodes);
  FilterByAllocations(cycle, state, nodes, binding_timeout);
}

std::string DescribeLimit(const Search& search) {
  return fmt::format("the search for devices was stopped at its limit of {} steps",
                     std::min(search.limit(), Search::kMostSteps));
}

}  // namespace schedlab::plugins::dra
