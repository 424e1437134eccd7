#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "answers/fixes/documents.h"
#include "simulation/simulation.h"

namespace schedlab::fixes {

namespace cost = framework::cost;
using cluster::NodeId;
using cluster::PodId;
using framework::Change;
using framework::Counted;
using framework::Listed;
using framework::Operation;
using framework::Quoted;
using framework::Remedies;
using framework::Remedy;
using framework::ShellQuoted;

// A workload or a pod that is in trouble, at the end of the user's run or of an edited one.
struct Subject {
  const Documents& documents;
  const simulation::Simulation& simulation;
  Document document;
  size_t waiting = 1;  // How many of its pods lack a node.
  bool edited = false;
  bool for_drain = false;  // Then a step after the others would come too late.

  const cluster::Cluster& cluster() const { return simulation.cluster(); }
  const api::Pod& PodOf(PodId pod) const { return *cluster().pods()[pod].pod; }
  // Of the pod's workload, or else of the pod.
  Document DocumentOf(PodId pod) const;
};

// One of its pods.
struct Patient : Subject {
  PodId id;

  const api::Pod& pod() const { return PodOf(id); }
  // Whether the other pod is a replica of the same workload.
  bool IsSibling(PodId other) const;
};

// If there is no `scenario`, Edit makes one, which follows `after`.
Operation AddStep(document::Value scenario, document::Value after, const std::string& step);

}  // namespace schedlab::fixes
