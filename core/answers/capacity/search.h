#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "answers/capacity.h"
#include "answers/census.h"

// The parts of MeasureCapacity. Each search returns nothing if `go_on` cancels it.
namespace schedlab::answers {

// A workload to grow, or a pod to copy.
struct Target {
  Owner owner;
  size_t replicas = 0;
  std::optional<size_t> wanted;
  const api::Pod* model = nullptr;  // For a pod.

  // Whose the added pods are.
  Owner Grower() const;
  // The step that brings it to so many replicas.
  std::string StepTo(size_t count) const;
};

// Those of the question, or else all that can be scaled. Names that find nothing are reported.
std::vector<Target> FindTargets(const Run& run, const Result& result, const CapacityQuestion& question,
                                Diagnostics& diagnostics);

// Why a waiting pod found no place in one attempt, by default its last. `earlier` may be the cluster at some
// moment of the run, from which a later attempt is quicker to reach.
Shortfall ShortfallOf(const simulation::Simulation& simulation, cluster::PodId pod,
                      std::optional<size_t> attempt = std::nullopt,
                      const cluster::Cluster* earlier = nullptr);

// A step that fails is reported, and then too nothing is returned.
std::optional<NodesNeeded> CountNodes(const Run& base, const CapacityQuestion& question,
                                      const std::vector<Target>& targets, const std::function<bool()>& go_on,
                                      Diagnostics& diagnostics);

}  // namespace schedlab::answers
