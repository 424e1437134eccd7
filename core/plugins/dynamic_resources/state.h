#pragma once

#include <forward_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "framework/cycle.h"
#include "plugins/dynamic_resources/pod_claims.h"
#include "plugins/dynamic_resources/verdicts.h"

namespace schedlab::plugins::dra {

// What there is to search for on some of the nodes. Its demand has the pod's claims that are not allocated,
// in order, and then the claim for extended resources, if there is one.
struct Quest {
  std::vector<uint8_t> from_devices;   // For each of ExtendedNeeds::supplied.
  ExtendedClaim extended;              // Its spec is null if these nodes need none.
  std::shared_ptr<Verdicts> verdicts;  // Null if there is nothing to search for.
};

// What DynamicResources knows of the pod of one cycle.
class State {
 public:
  explicit State(uint64_t search_limit = Search::kMostSteps) : search(search_limit) {}

  // With an obstacle, the pod is left with no claims.
  void Read(const framework::Cycle& cycle);
  bool empty() const { return claims.empty() && extended.supplied.empty(); }

  // Valid until the next call.
  const Quest& QuestOn(const framework::Cycle& cycle, cluster::NodeId node) {
    return extended.supplied.empty() && !quests_.empty() ? quests_.front() : FindQuest(cycle, node);
  }
  Verdict VerdictOn(const framework::Cycle& cycle, cluster::NodeId node) {
    Verdicts* verdicts = QuestOn(cycle, node).verdicts.get();
    return verdicts != nullptr ? verdicts->Of(cycle.cluster(), node, search)
                               : Verdict{Search::Outcome::kFound};
  }
  // Of each claim of a quest's demand, and perhaps one more.
  std::vector<std::string> KeysOfDemand(const api::Pod& pod) const;

  std::optional<Obstacle> obstacle;
  std::vector<PodClaim> claims;
  ExtendedNeeds extended;
  Search search;

  // What Filter has come across.
  bool filtered = false;
  bool met_limit = false;
  std::vector<uint8_t> unavailable;  // By claim: whether its allocation has cost the pod a node.
  std::forward_list<std::string> errors;
  uint64_t errors_cycle = 0;
  uint64_t traced_steps = 0;  // That explanations have cost.

 private:
  const Quest& FindQuest(const framework::Cycle& cycle, cluster::NodeId node);

  std::vector<Quest> quests_;
  VerdictMemo memo_;
  std::vector<uint8_t> from_devices_;  // A buffer.
};

}  // namespace schedlab::plugins::dra
