#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "autoscaler/reasons.h"
#include "autoscaler/snapshot.h"

// Whether a pod lets its node go. Each rule has a file, and rules.cc has their tables.
namespace schedlab::autoscaler::drainability {

struct Status {
  enum class Outcome : uint8_t {
    kUndefined,  // The next rule decides. After the last, the pod is moved.
    kSkip,       // It needs no other place.
    kDrain,
    kBlock,
  };

  Outcome outcome = Outcome::kUndefined;
  BlockingPodReason reason{};
  std::string why;                        // It follows the pod's name.
  std::optional<api::Time> until;         // When it stops blocking by itself.
  std::optional<store::ObjectId> budget;  // That blocks.

  static Status Skip() { return {Outcome::kSkip}; }
  static Status Drain() { return {Outcome::kDrain}; }
  static Status Block(BlockingPodReason reason, std::string why) {
    return {Outcome::kBlock, reason, std::move(why)};
  }
  bool blocks() const { return outcome == Outcome::kBlock; }
};

// One pod before the rules.
struct Case {
  const Snapshot& snapshot;
  const Flags& flags;
  PodId id;
  const api::Pod& pod;

  const cluster::Cluster& cluster() const { return snapshot.cluster(); }
  bool IsAnnotated(std::string_view key, std::string_view value) const;
};

using Rule = Status(const Case&);

Rule Mirror, LongTerminating, ReplicaCount, DaemonSet, SafeToEvict, Replicated, System, NotSafeToEvict,
    LocalStorage, Budget, DoNotDisrupt, KarpenterBudget;

// The first rule that has an opinion decides.
Status Judge(const Case& one, bool by_karpenter);
// What would block in turn, if each were mended.
std::vector<Status> AllBlocks(const Case& one, bool by_karpenter);

// The pod's hostPaths and emptyDirs on disk, by name.
std::vector<std::string> LocalVolumes(const api::Pod& pod);
// A deleted pod that has outstayed its grace period.
bool IsLongTerminating(const Snapshot& snapshot, PodId pod);

}  // namespace schedlab::autoscaler::drainability
