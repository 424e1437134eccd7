#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "plugins/dynamic_resources/demand.h"

// What a search for devices can tell of its course.
namespace schedlab::plugins::dra {

using Slot = Demand::Slot;
using cluster::DeviceInfo;

// Why a slot does not get a device.
struct Refusal {
  enum class Kind : uint8_t {
    kNone,
    kHeld,                // By an allocated claim.
    kTakenHere,           // By this search.
    kBindingConditions,   // It has some, and their feature is off.
    kClassSelector,       // `index` says which.
    kSelector,            // `index` says which.
    kOutOfReach,          // Its own node selection leaves the node out.
    kLacksCapacity,       // It has none called `name`.
    kCapacityPolicy,      // Its policy for `name` does not allow `wanted`.
    kCapacity,            // Of `name`, more is `wanted` than is `left`.
    kNeedsPartitionable,  // It consumes counters, and their feature is off.
    kCounter,             // Of `name` in `counter_set`, more is `wanted` than is `left`.
    kTaint,               // `index` is for DeviceInfo::TaintAt.
    kLacksAttribute,      // That of the constraint which `index` names in Demand::constraints.
    kConstraint,          // The same, for a value that does not go with the devices taken so far.
  };

  Kind kind = Kind::kNone;
  uint32_t index = 0;
  bool fails = false;     // Of a selector: it has an error on this device, which ends a search.
  bool by_fault = false;  // A release without the fault would not refuse it for this.
  std::string_view counter_set;
  std::string_view name;
  api::Quantity wanted;
  api::Quantity left;

  explicit operator bool() const { return kind != Kind::kNone; }
};

// What makes an attempt an error. Each has the members that its message needs.
struct Failure {
  enum class Kind : uint8_t {
    kClassSelector,         // slot, device, index
    kSelector,              // slot, device, index
    kAllOfIncompletePool,   // slot, pool
    kAllOfInvalidPool,      // slot, pool
    kInvalidPool,           // slot, pool
    kAllAgainstConstraint,  // slot, device, and index in Demand::constraints
    kTooManyDevices,        // slot, and in index how many the claim needs at least
    kAlwaysTooManyDevices,  // slot
    kNoClass,               // slot
    kNeedsPrioritizedList,  // slot
    kNeedsAdminAccess,      // slot
    kNeedsCapacity,         // slot
    kUnknownConstraint,     // index in Demand::constraints
    kCrash,  // slot, device: the fault of kCapacityOfOwnDevice reads past the end of its slice.
  };

  Kind kind = Kind::kSelector;
  const Slot* slot = nullptr;
  const DeviceInfo* device = nullptr;
  const cluster::PoolView* pool = nullptr;
  int64_t index = 0;

  // In Kubernetes' words. `claims` has the key of each of the demand's claims.
  std::string Message(const Demand& demand, std::span<const std::string> claims) const;
};

class Tracer {
 public:
  virtual void Took(const Slot& slot, const DeviceInfo& device) = 0;
  // The last device that was taken.
  virtual void GaveBack() = 0;
  virtual void TurnedDown(const Slot& slot, const DeviceInfo& device, const Refusal& refusal) = 0;
  // With `found` of its `wanted` devices taken, no further one leads to a solution. An All that matches
  // nothing wants 0.
  virtual void Exhausted(const Slot& slot, size_t found, size_t wanted) = 0;
  // With the slot's devices, its claim would have more than an allocation can hold.
  virtual void Overflowed(const Slot& slot, size_t total) = 0;

 protected:
  ~Tracer() = default;
};

}  // namespace schedlab::plugins::dra
