#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "answers/question.h"
#include "schedlab.h"

// What packing tighter, or another size of node, would save. docs/cost.md describes each field.
namespace schedlab {

struct SavingsQuestion {
  std::string scoring;             // MostAllocated or LeastAllocated. Empty for the configuration's own.
  std::vector<std::string> sizes;  // Each as POOL:cpu=16,memory=64Gi, perhaps with price=0.768.
};

// The cluster in one of its states.
struct Packing {
  size_t nodes = 0;
  double cpu = 0;  // Allocatable cores.
  int64_t memory = 0;
  size_t unplaced = 0;            // Pods.
  std::optional<double> cost;     // For one hour, if every pool that has nodes has a price.
  std::vector<PoolResult> pools;  // With what they have more or less than today.
};

struct Savings {
  std::string kubernetes;
  uint32_t seed = 1;
  Diagnostics diagnostics;
  std::vector<std::string> changes;  // What was asked for, in words.
  // The first two are absent if the input or the question was refused, and the last if no change was asked
  // for.
  std::optional<Packing> today;
  std::optional<Packing> afresh;   // With the pods placed again, once the pools have shrunk.
  std::optional<Packing> changed;  // The same, with the changes.
};

std::optional<Savings> MeasureSavings(const Run& run, const SavingsQuestion& question,
                                      const OnProgress& on_progress = {});

std::string ToJson(const Savings& savings);
void Encode(document::Encoder& out, const Savings& savings);
std::vector<Parameter> ParametersOf(SavingsQuestion& question);

}  // namespace schedlab
