#include "plugins/dynamic_resources/constraints.h"

#include <algorithm>

#include "config/behaviours.h"

namespace schedlab::plugins::dra {

void Constraints::Reset(const Demand& demand, const config::Release& release) {
  demand_ = &demand;
  distinct_by_value_ = release.Has(config::Behaviour::kDistinctByValue);
  if (states_.size() < demand.constraints.size()) states_.resize(demand.constraints.size());
  for (size_t at = 0; at < demand.constraints.size(); ++at) {
    states_[at].devices = 0;
    states_[at].latest.assign(demand.specs[demand.constraints[at].claim]->requests.size(), nullptr);
  }
}

Refusal Constraints::Add(const Slot& slot, const DeviceInfo& device) {
  for (size_t added = 0; added < slot.constraints.size(); ++added) {
    const uint32_t index = slot.constraints[added];
    const api::DeviceConstraint& spec = *demand_->constraints[index].spec;
    State& state = states_[index];
    const api::DeviceAttribute* value =
        device.FindAttribute(spec.match_attribute ? *spec.match_attribute : *spec.distinct_attribute);
    if (value == nullptr || (state.devices > 0 && !Accepts(spec, state, *value))) {
      RemoveFirst(slot, added);
      return {value == nullptr ? Refusal::Kind::kLacksAttribute : Refusal::Kind::kConstraint, index};
    }
    if (state.devices++ == 0) state.first = value;
    state.latest[demand_->requests[slot.request].position] = value;
  }
  return {};
}

bool Constraints::Accepts(const api::DeviceConstraint& spec, const State& state,
                          const api::DeviceAttribute& value) const {
  const bool single = IsSingle(value);
  if (spec.match_attribute) return single && value == *state.first;
  return std::ranges::none_of(state.latest, [&](const api::DeviceAttribute* other) {
    return other != nullptr && (!single || (distinct_by_value_ ? value == *other : &value == other));
  });
}

void Constraints::RemoveFirst(const Slot& slot, size_t count) {
  for (const uint32_t index : std::span(slot.constraints).first(count)) {
    --states_[index].devices;
    states_[index].latest[demand_->requests[slot.request].position] = nullptr;
  }
}

}  // namespace schedlab::plugins::dra
