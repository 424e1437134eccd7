#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "answers/capacity/premises.h"

namespace schedlab::answers {

// What placing replicas until one finds no node would come to, whatever the seed and the scores.
struct RoomSums {
  size_t more = 0;
  // Only if `more` is the most that was asked for: one of the ways in which they fit.
  std::map<std::string, size_t> nodes;
  size_t victims = 0;             // The pods that must make way for them.
  bool fills_every_node = false;  // Whether each takes all that it can, so that there is no other way.
};

struct SumsQuestion {
  const simulation::Simulation& before;
  const simulation::Simulation& probe;  // A fork of that, with more replicas.
  cluster::PodId replica;               // One of those.
  bool preempting;
  size_t max;
};

// Nothing if only a run can tell.
std::optional<RoomSums> SumRoom(const SumsQuestion& question, const Premises& premises);

}  // namespace schedlab::answers
