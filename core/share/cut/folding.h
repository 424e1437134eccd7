#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "answers/explain.h"
#include "share/cut/pieces.h"

// Many pods as a few that take the same room, and like nodes as pools.
namespace schedlab::share {

// What pods that were left out took of one node.
struct Ballast {
  using Amounts = std::map<std::string, int64_t>;  // Of cpu in thousandths.

  Amounts firm;
  Amounts yielding;  // Of the pods that the one in question outranks.
  int32_t lowest_priority = 0;
  int64_t slots = 0;  // Their number, if that matters.

  auto operator<=>(const Ballast&) const = default;
};

struct Sketch {
  Pieces pieces;
  std::map<std::string, Ballast> on_nodes;
  std::map<std::string, std::pair<Ballast, int64_t>>
      on_pools;  // For each node of the pool, and their number.
};

class Folder {
 public:
  // Takes the cluster as it was at the pod's last attempt. `explanation` must outlive it.
  Folder(const simulation::Simulation& simulation, const PodExplanation& explanation);

  // For all the units but these.
  std::map<std::string, Ballast> BallastBeside(const std::set<std::string>& units) const;
  // Nodes that are not `named` become pools. With `evenly`, those of a pool share out their ballast.
  Sketch FoldNodes(const Sketch& sketch, const std::set<std::string, std::less<>>& named, bool evenly) const;
  // With a few pods for the ballast.
  Pieces Spell(const Sketch& sketch) const;

  // The units of which a rule of the pod, or one of their own, could take notice.
  const std::set<std::string>& related() const { return related_; }

 private:
  struct Resident {
    std::string unit;
    std::string node;
    int32_t priority;
    Ballast::Amounts amounts;
  };

  const PodExplanation& explanation_;
  std::vector<Resident> residents_;
  std::set<std::string> related_;
  std::set<std::string> at_pod_limit_;
  int32_t priority_ = 0;
};

}  // namespace schedlab::share
