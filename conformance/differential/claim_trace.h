#pragma once

#include "simulation/simulation.h"

namespace schedlab::conformance {

// Prints all of a finished run that concerns the controllers of claims. Each line is a map with one key:
//   store, drop  a namespace or an object of resource.k8s.io. A claim has a `writer`: "controller" or "other"
//   pod          a pod is new or has changed: its id and its `stored` form
//   bound        a pod has its `node`
//   stopping     a pod is told to stop, and whether it is `evicted` for a device's taint
//   gone         the same at its end, and whether it has `finished` rather than been deleted
//   start        all of the input has been printed
//   time         the `seconds` since then
//   attempt      the scheduler is about to try a `pod`
//   settled      the cluster has settled after a `step`, or after none
void PrintClaimTrace(const simulation::Simulation& simulation);

}  // namespace schedlab::conformance
