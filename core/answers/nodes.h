#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "answers/question.h"
#include "schedlab.h"

// What is requested, free and stranded on each node and pool. docs/cost.md describes each field.
namespace schedlab {

struct NodesQuestion {
  std::string pool;  // If given, the answer is about this pool alone.
};

// In thousandths for cpu, and otherwise in whole units.
struct ResourceBalance {
  std::string resource;
  int64_t allocatable = 0;
  int64_t requested = 0;
  int64_t free = 0;
  int64_t stranded = 0;  // The part of `free` on nodes where another resource has run out.
};

struct NodeUsage {
  std::string name;
  std::string pool;
  std::string zone;
  std::vector<ResourceBalance> resources;
  std::vector<std::string> ran_out;
  std::optional<double> cost;       // For one hour.
  std::optional<double> idle_cost;  // The part of it that its fullest resource does not account for.
};

struct PoolUsage {
  std::string name;        // Empty for the nodes that have no pool.
  std::string found_by;    // The label that its nodes were known by.
  std::string managed_by;  // cluster-autoscaler or Karpenter.
  std::optional<int32_t> min;
  std::optional<int32_t> max;
  std::string bounds_from;
  size_t nodes = 0;
  std::vector<ResourceBalance> resources;
  std::optional<double> cost;
  std::optional<double> idle_cost;
};

struct NodesReport {
  std::string kubernetes;
  uint32_t seed = 1;
  Diagnostics diagnostics;
  std::vector<PoolUsage> pools;
  std::vector<NodeUsage> nodes;
  std::optional<double> cost;  // If every node has a price.
};

// Of the cluster as it is once `run` has finished.
std::optional<NodesReport> MeasureNodes(const Run& run, const NodesQuestion& question,
                                        const OnProgress& on_progress = {});

// An amount as a person would write it: 1.5 for cpu, 2.3Gi for memory.
std::string FormatAmount(const std::string& resource, int64_t amount);

std::string ToJson(const NodesReport& report);
void Encode(document::Encoder& out, const NodesReport& report);
std::vector<Parameter> ParametersOf(NodesQuestion& question);

}  // namespace schedlab
