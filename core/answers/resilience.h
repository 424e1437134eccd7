#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "answers/question.h"
#include "schedlab.h"

// What the loss of each node or zone would cost. docs/what-if.md describes each field.
namespace schedlab {

struct ResilienceQuestion {
  std::string by = "node";   // Or "zone", or the key of any node label.
  std::string wait = "10m";  // How long after the loss the cluster is judged.
};

enum class Fate : uint8_t {
  kUnschedulable,  // Its replacement fits nowhere.
  kNoController,
  kWaitsForNode,     // Its controller makes no other while it is terminating on the dead node.
  kWaitsForDisk,     // Its replacement has a node, but another node has the disk.
  kWaitsForDevices,  // Its replacement needs the claim or the devices that it holds on the dead node.
  kNotEvicted,       // It tolerates the dead node for longer than the wait.
  kNotReplaced,      // Its controller made no other, for some other cause.
  kUnknown,          // The input lacks its claim. It does not count as lost.
  kReplaced,
};

std::string_view ToString(Fate fate);

// A pod that was running, on a lost node or until it was preempted.
struct Casualty {
  std::string namespace_name;
  std::string name;
  std::string workload;
  std::string node;
  Fate fate = Fate::kReplaced;
  std::string message;
  std::string preempted_by;
  // For those that wait: whether it runs again once the Node is deleted, if that can be told. If not,
  // `message` says why.
  std::optional<bool> recovers;
  size_t aside_size = 0;  // schedlab's own: how much of the end of `message` is on claims and preemption.
  std::string because;    // Where `message` is about devices: the cause, as `explain` gives it.
};

struct Loss {
  std::string name;  // The node, or the label's value.
  size_t nodes = 0;
  size_t pods = 0;  // That ran there, without DaemonSet and mirror pods.
  size_t preempted = 0;
  size_t lost = 0;                   // Of both of those, the pods that nothing has replaced.
  size_t unknown = 0;                // And those that cannot be judged.
  std::vector<Casualty> casualties;  // The lost, the unknown and the preempted, by fate.
  std::vector<std::string> outages;  // Workloads of several replicas that had all of them there.
  std::vector<PoolResult> pools;     // That an autoscaler grows.
};

struct Resilience {
  std::string kubernetes;
  uint32_t seed = 1;
  Diagnostics diagnostics;
  std::string by;
  std::string wait;
  size_t already_unplaced = 0;  // No loss is blamed for these.
  std::vector<Loss> losses;     // In the order of the nodes.
};

// Fails each node, or each group of nodes, in a fork of the cluster as it is once `run` has finished.
std::optional<Resilience> TestResilience(const Run& run, const ResilienceQuestion& question,
                                         const OnProgress& on_progress = {});

std::string ToJson(const Resilience& resilience);
void Encode(document::Encoder& out, const Resilience& resilience);
std::vector<Parameter> ParametersOf(ResilienceQuestion& question);

}  // namespace schedlab
