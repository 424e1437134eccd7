#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "answers/question.h"
#include "schedlab.h"

// What a change of configuration, input or release does to placement. docs/what-if.md describes each field.
namespace schedlab {

enum class PodChangeKind : uint8_t {
  kNoLongerFits,
  kNewlyFits,
  kStatusChanged,
  kMoved,
  kOtherDevices,
  kAdded,
  kRemoved
};

std::string_view ToString(PodChangeKind kind);

// Where a pod stands at the end of a run.
struct Standing {
  std::string name;    // Empty for a replica that was never made.
  std::string status;  // A PodOutcome, Refused (by its kubelet), or NotCreated.
  std::string node;    // Only if it is Scheduled.
  std::string message;
  std::vector<std::string> devices;  // Each as "CLAIM/REQUEST: DRIVER/POOL/DEVICE".
};

// A difference between Kubernetes releases, as docs/releases.md lists it.
struct NamedBehaviour {
  std::string name;
  std::string description;
  std::vector<std::string> feature_gates;  // Those that switch it, and that a side has set.
};

struct PodChange {
  PodChangeKind kind = PodChangeKind::kMoved;
  std::string namespace_name;
  std::string workload;
  std::optional<Standing> before;
  std::optional<Standing> after;
  // Why a pod that moved did not take its old node, or why one gets no devices. Only the first few have one.
  std::string reason;
  std::vector<NamedBehaviour> behaviours;  // Those that caused it, if the releases or their gates differ.
};

// In thousandths for cpu, and otherwise in whole units.
struct ResourceUse {
  std::string resource;
  int64_t requested = 0;
  int64_t allocatable = 0;
  int64_t busiest_percent = 0;  // Of the node that has the least of it left, in proportion.
};

struct Footprint {
  std::string zone;  // Empty for the whole cluster.
  size_t nodes = 0;
  size_t nodes_in_use = 0;  // With a pod that is neither a DaemonSet's nor a mirror pod.
  size_t pods = 0;
  std::vector<ResourceUse> resources;
};

struct DiffSide {
  std::string kubernetes;
  uint32_t seed = 1;
  size_t unplaced = 0;
  size_t preempted = 0;
  Footprint cluster;
  std::vector<Footprint> zones;
  std::map<std::string, bool> feature_gates;
  std::vector<PoolResult> pools;
};

struct Diff {
  Diagnostics diagnostics;  // Of both sides.
  // Both are absent if either's configuration was refused.
  std::optional<DiffSide> before;
  std::optional<DiffSide> after;
  size_t unchanged = 0;
  size_t renamed = 0;              // Pods and workloads that were taken for the same under a new name.
  std::vector<PodChange> changes;  // By kind.
};

// Runs both, with the first's seed. Wherever chance decides in the second run, it decides as in the first if
// it can, so what still differs is an effect of the change. Replicas stand for one another, whatever their
// names.
std::optional<Diff> Compare(const Workspace& before, const RunOptions& before_options, const Workspace& after,
                            const RunOptions& after_options, const OnProgress& on_progress = {});

std::string ToJson(const Diff& diff);
void Encode(document::Encoder& out, const Diff& diff);

}  // namespace schedlab
