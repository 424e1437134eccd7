#pragma once

#include <cstddef>
#include <vector>

#include "answers/fixes/documents.h"
#include "simulation/simulation.h"

namespace schedlab::fixes {

namespace cost = framework::cost;
using framework::Change;
using framework::Operation;
using framework::Quoted;
using framework::Remedies;
using framework::Remedy;

// A waiting pod at the end of the user's run, or of an edited one.
struct Patient {
  const Documents& documents;
  const simulation::Input& input;
  const simulation::Simulation& simulation;
  cluster::PodId id;
  Document document;  // Of its workload, or of itself.
  size_t waiting;     // How many of that workload's pods lack a node.
  bool edited = false;

  const api::Pod& pod() const { return *simulation.cluster().pods()[id].pod; }
  // Whether the other pod is a replica of the same workload.
  bool IsSibling(cluster::PodId other) const;
};

// Sets of remedies, each of which lifts all that is known to keep the pod off some node.
std::vector<Remedies> Propose(const Patient& patient);

// Parts of that. If there is no `scenario`, the step gets one, which follows `after`.
Operation AddStep(document::Value scenario, document::Value after, const std::string& step);
void AddNodes(const Patient& patient, const framework::Cycle& cycle, cluster::NodeId like, bool in_new_zone,
              Remedies& out);
void RaiseMaximums(const Patient& patient, Remedies& out);
void GrowEmptyPools(const Patient& patient, Remedies& out);

}  // namespace schedlab::fixes
