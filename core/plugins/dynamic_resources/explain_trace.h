#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plugins/dynamic_resources/state.h"

// What the trace of a failed search comes to, before it is put into words.
namespace schedlab::plugins::dra {

// After so many steps for one pod, only the start of each further search is traced.
inline constexpr uint64_t kMostTracedSteps = 2'000'000;

// All that it takes to run the search of some nodes again.
struct Errand {
  // The node must have something to search for.
  Errand(const framework::Cycle& cycle, State& state, cluster::NodeId node, uint32_t from);

  const Demand& demand() const { return verdicts->demand(); }

  std::shared_ptr<const Verdicts> verdicts;
  // For each of the demand's specs. Null for that of the pod's extended resources.
  std::vector<const api::ResourceClaim*> claims;
  // Below the search's own once long searches have been traced on other nodes.
  uint64_t limit;
  uint32_t first_request;  // Those before it are left out.
  std::vector<api::ContainerExtendedResourceRequest> mappings;
};

// Devices that a slot cannot have, all for one reason.
struct Objection {
  // From the devices that came closest. Up to kTakenHere they would do if nothing else were wanted of them.
  enum class Kind : uint8_t {
    kFault,  // Of the release.
    kConstraint,
    kCounter,
    kSpentCapacity,
    kHeld,
    kTakenHere,
    kIgnoredPool,
    kLacksAttribute,
    kTaint,
    kCapacity,
    kFeatureOff,
    kSelector,
    kClassSelector,
    kOldGeneration,  // These two are not among the node's devices.
    kOutOfReach,
  };

  Kind kind;
  Refusal refusal;    // Of the first of them. A counter's may lack its figures.
  size_t clause = 0;  // Of a selector.
  std::vector<const DeviceInfo*> devices;
};

struct Taken {
  const Slot* slot;
  const DeviceInfo* device;
};

// One slot, where the search got furthest with it.
struct Impasse {
  const Slot* slot;
  std::vector<Taken> taken;  // By it and by the slots before it.
  size_t found = 0;          // Its own among those.
  size_t wanted = 0;
  size_t overflow = 0;      // If the claim would get too many devices: how many.
  bool was_filled = false;  // Whether it had all its devices at some point, and a later request then failed.
  size_t approaches = 0;    // With how many choices for the earlier slots the search came here.
  size_t total = 0;         // The node's devices, but for those of `other_drivers`.
  bool has_shared = false;  // Whether one of them allows several allocations.
  std::vector<Objection> objections;  // By kind.
  // Of the devices that the class turns down for their driver alone. They are in no objection.
  std::vector<std::string> other_drivers;

  // The objection without which, and those before it, there would be enough. Null if there never would.
  const Objection* Chief() const;
  // The devices of objections up to this kind, and those found.
  size_t CountUpTo(Objection::Kind last) const;
};

struct Inquest {
  Search::Outcome outcome;
  Failure failure;  // For kFailed.
  uint64_t steps = 0;
  std::vector<Taken> taken;  // When a constraint last turned down a device of an All.
  // The slots of the last request that the search reached, the closest to a solution at `closest`. For
  // kFound, the subrequests before each that was chosen.
  std::vector<Impasse> impasses;
  size_t closest = 0;
};

// Runs the search. The result points into the errand and the cluster.
Inquest HoldInquest(const cluster::Cluster& cluster, const Errand& errand, cluster::NodeId node);

// The selector behind a refusal or a failure.
struct Culprit {
  const api::DeviceSelector& written;
  const api::CompiledSelector& compiled;
  bool of_class;
  size_t index;

  static Culprit Of(const Slot& slot, bool of_class, size_t index);
  static Culprit Of(const Slot& slot, const Objection& objection);
  // The first clause that is false or, if none is, the first with an error.
  size_t ClauseAgainst(const DeviceInfo& device) const;
  api::ClauseOutcome Evaluate(size_t clause, const DeviceInfo& device) const;
  cel::Span SpanOf(size_t clause) const;
  std::string_view TextOf(size_t clause) const;
};

}  // namespace schedlab::plugins::dra
