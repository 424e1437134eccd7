#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "controllers/workloads/workload_state.h"
#include "document/diagnostic.h"
#include "explain/explanation.h"
#include "scheduler/outcome.h"

namespace schedlab {

// Nodes that were equally good, among which the seed chose.
struct Tie {
  size_t count = 0;
  std::vector<std::string> nodes;  // At most ten of them, unless the pod is explained.
};

// What the node says to a pod that was bound to it.
struct KubeletVerdict {
  bool admitted = true;
  std::string reason;
  std::string message;
  std::vector<std::string> victims;
  std::vector<std::string> failed_kills;
};

struct DeviceResult {
  std::string request;  // REQUEST or REQUEST/SUBREQUEST.
  std::string driver;
  std::string pool;
  std::string device;
  bool admin_access = false;
  std::map<std::string, std::string> consumed_capacity;  // Of a device that is shared.
  bool operator==(const DeviceResult&) const = default;
};

struct ClaimResult {
  std::string name;            // As in the pod's spec. Empty for the claim behind its extended resources.
  std::string resource_claim;  // The object's.
  std::vector<DeviceResult> devices;
};

struct PodResult {
  std::string namespace_name;
  std::string name;
  PodOutcome status = PodOutcome::kUnschedulable;
  std::string node;
  std::string message;
  std::vector<std::string> victims;
  std::string preempted_by;
  std::optional<Tie> tie;
  std::optional<KubeletVerdict> kubelet;
  std::optional<std::vector<NodeExplanation>> nodes;
  std::string workload;      // Its topmost owner: deployment/web.
  std::string attach_error;  // Why it has its node and cannot start.
  bool reported = false;     // Whether its status and message are the input's own.
  std::vector<ClaimResult> claims;
  bool awaits_devices = false;  // Whether `attach_error` is about a resource claim, and not a disk.
  std::string scale_up;         // What an autoscaler last said of it.
};

struct WorkloadResult {
  std::string kind;
  std::string namespace_name;
  std::string name;
  int64_t desired = 0;
  int64_t ready = 0;
  int64_t updated = 0;
  WorkloadState state = WorkloadState::kComplete;
  std::string message;
  Position position;
  bool refused = false;      // schedlab's own: whether `message` is the API server's refusal of its pods.
  size_t echo_size = 0;      // Also: how much of the end of `message` repeats that of one of its pods.
  bool is_template = false;  // Also: whether it makes no pod yet, so that only its template is tried.
};

struct PoolResult {
  std::string name;
  size_t nodes = 0;  // In the end.
  size_t added = 0;
  size_t removed = 0;
  std::optional<int32_t> min;
  std::optional<int32_t> max;
  std::optional<double> price;        // Of one node for one hour.
  bool estimated = false;             // Karpenter has added nodes, whose size and number are a guess.
  std::optional<double> cost_change;  // For one hour.
};

// Times are in seconds since the run began.
struct StepResult {
  std::string action;
  std::string description;
  Position position;
  int64_t time = 0;  // When the cluster had settled after it.
  bool failed = false;
  std::string message;
  size_t scheduled = 0;  // Of all pods that are not terminating.
  size_t pending = 0;
};

struct Event {
  int64_t time = 0;
  size_t step = 0;  // From 1, and 0 before the first.
  std::string reason;
  std::string namespace_name;
  std::string object;  // pod/web-0
  std::string message;
  std::optional<size_t> attempt;  // Of an attempt to schedule: what Run::ExplainAttempt takes.
};

struct NodeState {
  std::string name;
  bool cordoned = false;
  bool unreachable = false;
  std::vector<std::string> taints;
  std::vector<std::string> pods;  // namespace/name
  std::vector<std::string> terminating;
  std::string pool;
};

struct PendingPod {
  std::string pod;
  std::string message;
};

// Every pod, of the input too, once the cluster had settled after a step.
struct ClusterState {
  size_t step = 0;
  int64_t time = 0;
  std::vector<NodeState> nodes;
  std::vector<PendingPod> pending;
  std::vector<WorkloadResult> workloads;
};

// docs/result.md describes each field.
struct Result {
  std::string kubernetes;
  uint32_t seed = 1;
  Diagnostics diagnostics;
  std::vector<PodResult> pods;
  std::map<std::string, int> skipped;
  bool legacy = false;
  std::vector<WorkloadResult> workloads;
  std::vector<StepResult> steps;
  std::optional<std::vector<Event>> events;   // For a caller to fill in from Run::Events.
  std::string provider;                       // Empty for none.
  std::map<std::string, bool> feature_gates;  // Those that were set.
  std::vector<PoolResult> pools;
};

}  // namespace schedlab
