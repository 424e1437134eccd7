#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cluster/cluster.h"
#include "plugins/dynamic_resources/constraints.h"
#include "plugins/dynamic_resources/counters.h"

namespace schedlab::plugins::dra {

// Whether the slot's class and selectors want the device, and the node can use it.
Refusal CheckSelectable(const cluster::Cluster& cluster, const Slot& slot, const DeviceInfo& device,
                        cluster::NodeId node);
// That, and all else that would keep the slot from the device if nothing were allocated, but for counters and
// constraints.
Refusal Vet(const cluster::Cluster& cluster, const Slot& slot, const DeviceInfo& device,
            cluster::NodeId node);

struct Pick {
  const Slot* slot;
  const cluster::PoolView* pool;
  const DeviceInfo* device;
  bool shared;  // It is one share of a device that allows several.
  bool drew_counters;
};

// The devices that a search has taken so far, and the rules for taking one more. Where a release fails to
// undo something when it lets a device go, so does this.
class Picks {
 public:
  void Reset(const cluster::Cluster& cluster, const Demand& demand);

  std::span<const Pick> all() const { return picks_; }
  size_t CountOf(uint32_t claim) const { return by_claim_[claim]; }

  // kHeld, kTakenHere or kNone.
  Refusal::Kind CheckFree(const Slot& slot, const DeviceInfo& device) const {
    if (slot.spec->admin_access)
      return IsMarkedBy(slot.claim, device.id) ? Refusal::Kind::kTakenHere : Refusal::Kind::kNone;
    if (cluster_->devices().UseOf(device.id).taken()) return Refusal::Kind::kHeld;
    return mark_counts_[device.id] > 0 ? Refusal::Kind::kTakenHere : Refusal::Kind::kNone;
  }
  // Beside the allocated shares and those taken here.
  Refusal CheckRoom(const Slot& slot, const DeviceInfo& device) const;
  // For a device that is free and selectable. `measured` is the one whose capacity is checked: itself, but
  // for a fault.
  Refusal Take(const Slot& slot, const cluster::PoolView& pool, const DeviceInfo& device,
               const DeviceInfo& measured);
  void GiveBackLast();

 private:
  struct Mark {
    cluster::DeviceId device;
    uint32_t claim;
    bool operator==(const Mark&) const = default;
  };

  bool IsMarkedBy(uint32_t claim, cluster::DeviceId device) const {
    return mark_counts_[device] > 0 && api::Contains(marks_, Mark{device, claim});
  }
  bool HasDrawnAsShared(const DeviceInfo& device) const;
  void LetCountersGo(const Pick& pick, bool given_back);

  const cluster::Cluster* cluster_ = nullptr;
  bool meters_ = false;
  bool undoes_all_ = false;
  std::vector<Pick> picks_;
  std::vector<uint32_t> by_claim_;
  // The devices that a claim has to itself, and by device how many claims do.
  std::vector<Mark> marks_;
  std::vector<uint32_t> mark_counts_;
  // Shared devices without capacity that were given back, and still count as in use.
  std::vector<cluster::DeviceId> lingering_;
  CounterLedger counters_;
  Constraints constraints_;
};

}  // namespace schedlab::plugins::dra
