#include "plugins/dynamic_resources/search.h"

#include <algorithm>

#include "config/behaviours.h"

namespace schedlab::plugins::dra {

Search::Outcome Search::Run(const cluster::Cluster& cluster, const Demand& demand, cluster::NodeId node,
                            Tracer* tracer, uint32_t first_request) {
  cluster_ = &cluster;
  demand_ = &demand;
  node_ = node;
  tracer_ = tracer;
  pools_ = cluster.device_reach().PoolsOf(node);
  steps_ = spared_steps_ = 0;
  picks_.Reset(cluster, demand);
  chosen_.assign(demand.requests.size(), nullptr);
  if (all_.size() < demand.slots.size()) all_.resize(demand.slots.size());
  ListSources();
  if (!CheckClaims()) return Outcome::kFailed;

  switch (StartRequest(first_request)) {
    case Step::kDone:
      return Outcome::kFound;
    case Step::kTimedOut:
      return Outcome::kTimedOut;
    case Step::kOverflow:
      Fail({Failure::Kind::kAlwaysTooManyDevices, demand.slots.data()});
      [[fallthrough]];
    case Step::kFailed:
      return Outcome::kFailed;
    case Step::kDeadEnd:
      break;
  }
  const bool blames_pools = Has(config::Behaviour::kDeviceAllocationChecks) &&
                            std::ranges::any_of(pools_, [](const auto& pool) { return pool->invalid(); });
  return blames_pools ? Outcome::kNoneBesideInvalidPools : Outcome::kNone;
}

// This and the functions that it calls go on to the end of the last claim.
Search::Step Search::StartRequest(uint32_t request) {
  if (request == demand_->requests.size()) return Step::kDone;
  const Step step = TrySubrequests(request);
  const Demand::Request& own = demand_->requests[request];
  return step == Step::kOverflow && own.position == 0 && own.claim > 0 ? Step::kDeadEnd : step;
}

Search::Step Search::TrySubrequests(uint32_t request) {
  const Demand::Request& own = demand_->requests[request];
  Step outcome = own.first_slot < own.end_slot ? Step::kOverflow : Step::kDeadEnd;
  for (uint32_t at = own.first_slot; at < own.end_slot; ++at) {
    chosen_[request] = &demand_->slots[at];
    const Step step = Fill(demand_->slots[at], 0, {});
    if (step == Step::kOverflow) continue;
    if (step != Step::kDeadEnd) return step;
    outcome = Step::kDeadEnd;
  }
  return outcome;
}

size_t Search::Wanted(const Slot& slot) const {
  return slot.takes_all ? all_[slot.index].size() : std::clamp<int64_t>(slot.spec->count, 0, INT32_MAX);
}

Search::Step Search::Fill(const Slot& slot, size_t found, Cursor from) {
  ++steps_;
  if (steps_ > kMostSteps || steps_ + spared_steps_ > limit_ || picks().size() > kMostDevices)
    return Step::kTimedOut;
  const size_t wanted = Wanted(slot);
  Step step = Step::kDeadEnd;
  if (!slot.takes_all || wanted > 0) {
    if (found >= wanted) {
      step = StartRequest(slot.request + 1);
      reached_ = found;
      return step;
    }
    if (const size_t total = picks_.CountOf(slot.claim) + wanted - found;
        total > api::kAllocationResultsMaxSize) {
      if (tracer_ != nullptr) tracer_->Overflowed(slot, total);
      return Step::kOverflow;
    }
    step = slot.takes_all ? FillAll(slot, found) : FillCount(slot, found, from);
  }
  if (step == Step::kDeadEnd && tracer_ != nullptr) tracer_->Exhausted(slot, found, wanted);
  return step;
}

Search::Step Search::FillAll(const Slot& slot, size_t found) {
  const Candidate candidate = all_[slot.index][found];
  if (const Refusal::Kind busy = picks_.CheckFree(slot, *candidate.device); busy != Refusal::Kind::kNone)
    return TurnDown(slot, *candidate.device, {busy});
  if (const Step step = Take(slot, found, candidate); step != Step::kDone) return step;
  // With the fault, the search goes on as if the device had been the first subrequest's.
  const Slot& next = Has(config::Behaviour::kAllSubrequestTakesAll)
                         ? slot
                         : demand_->slots[demand_->requests[slot.request].first_slot];
  const Step step = Fill(next, found + 1, {});
  if (step != Step::kDone) GiveBack();
  return step;
}

Search::Step Search::FillCount(const Slot& slot, size_t found, Cursor from) {
  const uint64_t steps_before = steps_ + spared_steps_;
  size_t most = found;
  for (Cursor at = from; at.source < sources_.size(); at = {at.source + 1, 0}) {
    const auto [pool, slice] = sources_[at.source];
    if (slice == nullptr) return Fail({.kind = Failure::Kind::kInvalidPool, .slot = &slot, .pool = pool});
    while (at.device < slice->devices.size()) {
      Step step = Try(slot, found, {pool, &slice->devices[at.device++]});
      if (step == Step::kDeadEnd) continue;
      if (step != Step::kDone) return step;
      step = Fill(slot, found + 1, one_order_ ? at : Cursor());
      if (step == Step::kDone) return step;
      GiveBack();
      if (step != Step::kDeadEnd) return step;
      most = std::max(most, reached_);
    }
  }
  // Each of the devices that were taken from here on could have been the first.
  if (counts_other_orders_ && most > found)
    spared_steps_ =
        std::min(limit_, spared_steps_ + ((steps_ + spared_steps_ - steps_before) * (most - found - 1)));
  reached_ = most;
  return steps_ + spared_steps_ > limit_ ? Step::kTimedOut : Step::kDeadEnd;
}

Search::Step Search::Try(const Slot& slot, size_t found, Candidate candidate) {
  ++steps_;
  const DeviceInfo& device = *candidate.device;
  if (const Refusal::Kind busy = picks_.CheckFree(slot, device); busy != Refusal::Kind::kNone)
    return tracer_ != nullptr ? TurnDown(slot, device, {busy}) : Step::kDeadEnd;
  if (const Refusal refusal = CheckSelectable(*cluster_, slot, device, node_))
    return TurnDown(slot, device, refusal);
  if (const Refusal refusal = picks_.CheckRoom(slot, device)) return TurnDown(slot, device, refusal);
  return Take(slot, found, candidate);
}

Search::Step Search::Take(const Slot& slot, size_t found, Candidate candidate) {
  using enum config::Behaviour;
  const DeviceInfo& device = *candidate.device;
  // With the fault, a request's n-th device is measured by the n-th of its slice.
  const bool by_position = Has(kConsumableCapacity) && !Has(kCapacityOfOwnDevice);
  const bool past_end = by_position && found >= device.slice->devices.size();
  const DeviceInfo& measured = by_position && !past_end ? device.slice->devices[found] : device;
  if (const Refusal refusal = picks_.Take(slot, *candidate.pool, device, measured)) {
    const bool breaks_all = slot.takes_all && refusal.kind >= Refusal::Kind::kLacksAttribute;
    TurnDown(slot, device, refusal);
    return breaks_all ? Fail({Failure::Kind::kAllAgainstConstraint, &slot, &device, nullptr, refusal.index})
                      : Step::kDeadEnd;
  }
  if (past_end) {
    picks_.GiveBackLast();
    return Fail({Failure::Kind::kCrash, &slot, &device});
  }
  if (tracer_ != nullptr) tracer_->Took(slot, device);
  return Step::kDone;
}

Search::Step Search::TurnDown(const Slot& slot, const DeviceInfo& device, const Refusal& refusal) {
  if (tracer_ != nullptr) tracer_->TurnedDown(slot, device, refusal);
  if (!refusal.fails) return Step::kDeadEnd;
  const bool of_class = refusal.kind == Refusal::Kind::kClassSelector;
  return Fail({of_class ? Failure::Kind::kClassSelector : Failure::Kind::kSelector, &slot, &device, nullptr,
               refusal.index});
}

void Search::GiveBack() {
  picks_.GiveBackLast();
  if (tracer_ != nullptr) tracer_->GaveBack();
}

Search::Step Search::Fail(const Failure& failure) {
  failure_ = failure;
  return Step::kFailed;
}

}  // namespace schedlab::plugins::dra
