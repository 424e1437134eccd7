#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "answers/question.h"
#include "schedlab.h"

// How many more replicas fit, and how many more nodes are needed. docs/what-if.md describes each field.
namespace schedlab {

struct CapacityQuestion {
  // Each as [NAMESPACE/]KIND/NAME, or a name alone. With a pool, =REPLICAS may follow. If there are none and
  // there is no pool: every workload that can be scaled.
  std::vector<std::string> workloads;
  // At most one of these: a NodePool to add nodes to, or a node to add copies of.
  std::string pool;
  std::string like;
  // Counting stops at this many more replicas. If absent: at 1,000, unless workloads are named and no pool of
  // Karpenter's is without limits.
  std::optional<uint32_t> max;
};

// One filter's complaint, and the nodes that it holds for.
struct Obstacle {
  std::string plugin;
  std::string message;
  bool bars = false;  // It would stand on an empty node too. Nothing else is counted of such a node.
  size_t nodes = 0;
  std::string example_node;
  std::string example_detail;
  std::string lack;  // What these nodes lack, where `message` does not say: "no free device of class gpu".
};

// Pods of one workload that find no place.
struct Shortfall {
  std::string namespace_name;
  std::string workload;  // Or pod/NAME.
  size_t pods = 0;
  std::string message;
  std::vector<Obstacle> obstacles;  // The most widespread first, and those that bar last.
};

struct RoomByPreemption {
  size_t more = 0;  // In all, so it is above Room::more.
  size_t victims = 0;
};

struct Room {
  size_t more = 0;                      // With no pod preempted.
  std::map<std::string, size_t> nodes;  // Where those go.
  std::optional<Shortfall> next;        // What stops one more. Absent if counting stopped first.
  std::optional<RoomByPreemption> by_preemption;
  std::vector<PoolResult> pools;  // That an autoscaler grows for the `more`.
};

struct WorkloadRoom {
  std::string namespace_name;
  std::string workload;
  size_t replicas = 0;  // Wanted today.
  Room room;
};

struct NodesNeeded {
  std::string pool;
  std::string like;
  size_t nodes = 0;        // To add. With one fewer, fewer pods are placed.
  size_t waiting = 0;      // Pods without a place if none is added.
  size_t daemon_pods = 0;  // That the new nodes bring.
  size_t victims = 0;      // Pods preempted on the way, before or after the nodes came.
  std::vector<Shortfall> unhelped;
  std::optional<double> cost;  // Of the nodes to add, for one hour.
};

struct Capacity {
  std::string kubernetes;
  uint32_t seed = 1;
  Diagnostics diagnostics;
  std::vector<WorkloadRoom> workloads;  // Each as if it alone grew.
  std::optional<Room> together;         // If several were named: `more` is of each, all at once.
  std::optional<NodesNeeded> nodes_needed;
};

// Asks of the cluster as it is once `run` has finished. The run itself is left as it was.
std::optional<Capacity> MeasureCapacity(const Run& run, const CapacityQuestion& question,
                                        const OnProgress& on_progress = {});

std::string ToJson(const Capacity& capacity);
void Encode(document::Encoder& out, const Capacity& capacity);
std::vector<Parameter> ParametersOf(CapacityQuestion& question);

}  // namespace schedlab
