// What a Search settles before it takes the first device. See search.cc for the rest.
#include <algorithm>

#include "config/behaviours.h"
#include "plugins/dynamic_resources/search.h"

namespace schedlab::plugins::dra {

void Search::ListSources() {
  using enum config::Behaviour;
  bool has_counters = false;
  bool has_shared = false;
  sources_.clear();
  for (const api::Ref<cluster::PoolView>& pool : pools_) {
    if (Has(kDeviceAllocationChecks) && (pool->incomplete() || pool->invalid())) continue;
    if (pool->invalid()) {
      sources_.push_back({pool.get(), nullptr});
      break;
    }
    for (const api::Ref<cluster::SliceInfo>& slice : pool->slices) {
      sources_.push_back({pool.get(), slice.get()});
      has_counters |= slice->consumes_counters;
      has_shared |= slice->allows_multiple_allocations;
    }
  }

  // Kubernetes keeps its older search for when both of these features are off.
  const bool ordered = Has(kDevicesInOrder) && (Has(kConsumableCapacity) || Has(kDeviceBindingConditions));
  const auto is_distinct = [](const Demand::Constraint& one) { return !one.spec->match_attribute; };
  const bool order_matters = (has_counters && !Has(kCountersGivenBack)) ||
                             (Has(kConsumableCapacity) && (has_shared || !Has(kCapacityOfOwnDevice))) ||
                             std::ranges::any_of(demand_->constraints, is_distinct);
  one_order_ = ordered || !order_matters;
  counts_other_orders_ = one_order_ && !ordered;
}

bool Search::CheckClaims() {
  using enum config::Behaviour;
  const bool knows_distinct =
      !Has(kDistinctByValue) || Has(kConsumableCapacity) || Has(kDeviceBindingConditions);
  auto request = demand_->requests.begin();
  size_t constraint = 0;
  for (uint32_t claim = 0; claim < demand_->specs.size(); ++claim) {
    int64_t least = 0;
    const Slot* last = nullptr;
    for (; request != demand_->requests.end() && request->claim == claim; ++request) {
      size_t fewest = SIZE_MAX;
      for (uint32_t at = request->first_slot; at < request->end_slot; ++at) {
        last = &demand_->slots[at];
        if (!CheckSlot(*last)) return false;
        fewest = std::min(fewest, Wanted(*last));
      }
      if (fewest != SIZE_MAX) least += static_cast<int64_t>(fewest);
    }
    if (least > static_cast<int64_t>(api::kAllocationResultsMaxSize)) {
      Fail({.kind = Failure::Kind::kTooManyDevices, .slot = last, .index = least});
      return false;
    }
    for (; constraint < demand_->constraints.size() && demand_->constraints[constraint].claim == claim;
         ++constraint) {
      const api::DeviceConstraint& spec = *demand_->constraints[constraint].spec;
      if (spec.match_attribute || (spec.distinct_attribute && knows_distinct)) continue;
      Fail({.kind = Failure::Kind::kUnknownConstraint, .index = static_cast<int64_t>(constraint)});
      return false;
    }
  }
  return true;
}

bool Search::CheckSlot(const Slot& slot) {
  using enum config::Behaviour;
  using enum Failure::Kind;
  if (slot.subrequest && !Has(kPrioritizedList)) {
    Fail({kNeedsPrioritizedList, &slot});
  } else if (slot.spec->capacity && !Has(kConsumableCapacity)) {
    Fail({kNeedsCapacity, &slot});
  } else if (slot.spec->admin_access && !Has(kAdminAccess)) {
    Fail({kNeedsAdminAccess, &slot});
  } else if (slot.device_class == nullptr) {
    Fail({kNoClass, &slot});
  } else {
    return !slot.takes_all || ListAll(slot);
  }
  return false;
}

bool Search::ListAll(const Slot& slot) {
  using enum Failure::Kind;
  // With the fault, a second All is given what was remembered for the first.
  const bool borrows = slot.subrequest == 1U && demand_->slots[slot.index - 1].takes_all &&
                       !Has(config::Behaviour::kAllSubrequestTakesAll);
  const Slot& selecting = borrows ? demand_->slots[slot.index - 1] : slot;
  std::vector<Candidate>& all = all_[slot.index];
  all.clear();
  for (const api::Ref<cluster::PoolView>& pool : pools_) {
    if (pool->incomplete() || pool->invalid()) {
      Fail({.kind = pool->incomplete() ? kAllOfIncompletePool : kAllOfInvalidPool,
            .slot = &slot,
            .pool = pool.get()});
      return false;
    }
    for (const api::Ref<cluster::SliceInfo>& slice : pool->slices) {
      for (const DeviceInfo& device : slice->devices) {
        Refusal refusal = CheckSelectable(*cluster_, selecting, device, node_);
        if (!refusal) refusal = picks_.CheckRoom(slot, device);
        if (!refusal) {
          all.push_back({pool.get(), &device});
        } else if (TurnDown(refusal.kind <= Refusal::Kind::kSelector ? selecting : slot, device, refusal) ==
                   Step::kFailed) {
          return false;
        }
      }
    }
  }
  return true;
}

}  // namespace schedlab::plugins::dra
