#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plugins/dynamic_resources/picks.h"

namespace schedlab::plugins::dra {

// Kubernetes' allocator: a depth-first search over claims, requests and devices, each in order, that ends at
// the first solution. One object serves any number of searches, and keeps its buffers.
class Search {
 public:
  enum class Outcome : uint8_t {
    kFound,
    kNone,
    kNoneBesideInvalidPools,
    kTimedOut,  // It has reached its limit.
    kFailed,    // See failure().
  };

  // A step is one look at a device. kube-scheduler takes about so many in a second.
  static constexpr uint64_t kStepsPerSecond = 2'000'000;
  // Whatever the limit, a search ends after so many steps of its own. It passes over some that kube-scheduler
  // takes, which count towards the limit alone.
  static constexpr uint64_t kMostSteps = 10 * kStepsPerSecond;
  // For all of a pod's claims together.
  static constexpr size_t kMostDevices = 512;

  explicit Search(uint64_t limit = kMostSteps) : limit_(limit) {}

  // An explanation may leave out the requests before `first_request`.
  Outcome Run(const cluster::Cluster& cluster, const Demand& demand, cluster::NodeId node,
              Tracer* tracer = nullptr, uint32_t first_request = 0);

  // After kFound: the devices in the order taken, and by request the slot that was chosen.
  std::span<const Pick> picks() const { return picks_.all(); }
  std::span<const Slot* const> chosen() const { return chosen_; }
  const Failure& failure() const { return failure_; }
  uint64_t steps() const { return steps_; }
  uint64_t limit() const { return limit_; }

 private:
  enum class Step : uint8_t {
    kDone,
    kDeadEnd,
    kOverflow,  // A dead end that no other device for the earlier requests of the claim can avoid.
    kTimedOut,
    kFailed,
  };
  // A slice that the search may take from. Null stands for an invalid pool that ends the search.
  struct Source {
    const cluster::PoolView* pool;
    const cluster::SliceInfo* slice;
  };
  struct Cursor {
    size_t source = 0;
    size_t device = 0;
  };
  struct Candidate {
    const cluster::PoolView* pool;
    const DeviceInfo* device;
  };

  // See search_start.cc. The last three return false after a failure.
  void ListSources();
  bool CheckClaims();
  bool CheckSlot(const Slot& slot);
  bool ListAll(const Slot& slot);

  Step StartRequest(uint32_t request);
  Step TrySubrequests(uint32_t request);
  Step Fill(const Slot& slot, size_t found, Cursor from);
  Step FillAll(const Slot& slot, size_t found);
  Step FillCount(const Slot& slot, size_t found, Cursor from);
  // kDone if the device is taken.
  Step Try(const Slot& slot, size_t found, Candidate candidate);
  Step Take(const Slot& slot, size_t found, Candidate candidate);
  Step TurnDown(const Slot& slot, const DeviceInfo& device, const Refusal& refusal);
  void GiveBack();
  Step Fail(const Failure& failure);
  size_t Wanted(const Slot& slot) const;
  bool Has(config::Behaviour behaviour) const { return cluster_->release().Has(behaviour); }

  uint64_t limit_;
  const cluster::Cluster* cluster_ = nullptr;
  const Demand* demand_ = nullptr;
  cluster::NodeId node_ = 0;
  Tracer* tracer_ = nullptr;
  std::span<const api::Ref<cluster::PoolView>> pools_;
  std::vector<Source> sources_;
  std::vector<std::vector<Candidate>> all_;  // By slot.

  // A request's devices are tried in one order only: as the release does, or because no other order could end
  // otherwise. In the second case the steps of the other orders are estimated.
  bool one_order_ = false;
  bool counts_other_orders_ = false;
  size_t reached_ = 0;  // The most devices that the last Fill's slot had at once.
  uint64_t steps_ = 0;
  uint64_t spared_steps_ = 0;

  Picks picks_;
  std::vector<const Slot*> chosen_;
  Failure failure_;
};

}  // namespace schedlab::plugins::dra
