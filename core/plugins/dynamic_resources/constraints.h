#pragma once

#include <cstdint>
#include <vector>

#include "plugins/dynamic_resources/trace.h"

namespace schedlab::plugins::dra {

// Not so a list, which is neither equal to anything nor distinct from it.
inline bool IsSingle(const api::DeviceAttribute& value) {
  return value.string_value || value.int_value || value.bool_value || value.version_value;
}

// What matchAttribute and distinctAttribute remember of the devices that one search has taken.
class Constraints {
 public:
  void Reset(const Demand& demand, const config::Release& release);

  // Changes nothing if it refuses.
  Refusal Add(const Slot& slot, const DeviceInfo& device);
  void Remove(const Slot& slot) { RemoveFirst(slot, slot.constraints.size()); }

 private:
  struct State {
    size_t devices = 0;
    const api::DeviceAttribute* first = nullptr;
    // For distinctAttribute, by the request's position in its claim. As in Kubernetes, a request's latest
    // device stands for all of them, and none does once that is given back.
    std::vector<const api::DeviceAttribute*> latest;
  };

  bool Accepts(const api::DeviceConstraint& spec, const State& state,
               const api::DeviceAttribute& value) const;
  void RemoveFirst(const Slot& slot, size_t count);

  const Demand* demand_ = nullptr;
  bool distinct_by_value_ = false;
  std::vector<State> states_;
};

}  // namespace schedlab::plugins::dra
