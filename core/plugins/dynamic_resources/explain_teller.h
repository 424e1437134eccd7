#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plugins/dynamic_resources/explain_words.h"
#include "plugins/plugins.h"

namespace schedlab::plugins::dra {

// What is said of one node.
struct Tale {
  Ground ground = Ground::kUnfitDevices;
  std::string title;
  std::string lack;  // Follows "has". It is the same for all nodes with one story.
  std::string gist;
  std::vector<Point> points;
  const Slot* slot = nullptr;
  int64_t gap = 0;
  bool is_error = false;
};

std::string OnOneLine(const std::string& gist, const std::vector<Point>& points);
// Of a pool that is incomplete or invalid.
std::string StateOf(const cluster::PoolView& pool);
Position PlaceOfPool(const cluster::PoolView& pool);

// Runs one node's search again, and puts its trace into words.
class Teller {
 public:
  using Kind = Objection::Kind;

  // The node must have something to search for.
  Teller(const Cycle& cycle, State& state, NodeId node, uint32_t first_request = 0);

  const Errand& errand() const { return errand_; }
  // Whether the search has ended, with neither a solution nor an error.
  bool is_dead_end() const { return outcome_ == Search::Outcome::kNone && inquest_.outcome == outcome_; }

  // Nothing if the search succeeds.
  std::optional<Tale> Tell() const;
  std::vector<std::string> TellChoices() const;

 private:
  // "request gpu", with its claim where that could be in doubt.
  std::string Brief(const Slot& slot) const;
  std::string Brief(const Slot& slot, std::string_view name) const;
  std::string Full(const Slot& slot) const;
  std::string Full(const Slot& slot, std::string_view name) const;
  // For a slot of the claim for extended resources.
  const api::ContainerExtendedResourceRequest& MappingOf(const Slot& slot) const;
  bool IsExtended(const Slot& slot) const;
  const api::DeviceConstraint& ConstraintAt(size_t index) const;
  Tale TellRequest() const;
  // All but the gist and the points.
  Tale Sum(const Impasse& impasse) const;
  bool IsAnyInUse() const;
  static std::string_view GateFor(const Refusal& refusal);
  // Follows the name of the request.
  static std::string Need(const Impasse& impasse);

  // See explain_points.cc.
  std::vector<Point> PointsOf(const Impasse& impasse) const;
  // Where the trouble is with what the earlier requests took, what else those could have taken matters.
  void AddEarlierRequests(const Impasse& impasse, std::vector<Point>& points) const;
  std::string Held(std::span<const DeviceInfo* const> devices) const;
  static Readings Read(const Impasse& impasse, const Objection& objection);
  Point Describe(const Impasse& impasse, const Objection& objection) const;
  // What the devices have of a constraint's attribute, against what those that are taken have.
  std::string Clash(const std::vector<Taken>& taken, const Slot& slot, uint32_t index,
                    std::span<const DeviceInfo* const> devices) const;
  std::string Overdraft(const Impasse& impasse, const Objection& objection) const;

  // See explain_errors.cc.
  Tale TellFailure(const Failure& failure) const;
  Tale TellSelectorError(const Failure& failure, Tale tale) const;

  const api::Pod& pod_;
  const cluster::Cluster& cluster_;
  NodeId node_;
  const Search& search_;
  Search::Outcome outcome_;  // The scheduler's own.
  Errand errand_;
  Inquest inquest_;
};

}  // namespace schedlab::plugins::dra
