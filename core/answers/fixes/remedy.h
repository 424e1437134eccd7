#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "answers/fixes/documents.h"
#include "document/editing/operation.h"
#include "explain/blockers.h"
#include "simulation/simulation.h"

// Guesses at what might place a pod. Nothing here needs to be right: each guess is run before it is offered.
namespace schedlab::fixes {

using editing::Operation;

// Which remedies a person would reach for first. Several together cost their sum.
namespace cost {
inline constexpr int kSlip = 5;      // The input does not say what was meant.
inline constexpr int kSetting = 12;  // The pod's wishes stay as they are.
inline constexpr int kAdjust = 20;   // A wish is widened.
inline constexpr int kNewNode = 30;
inline constexpr int kGiveUp = 35;     // A wish is dropped, or becomes a preference.
inline constexpr int kIntrusive = 45;  // It changes things for other pods.
inline constexpr int kEvict = 60;
}  // namespace cost

struct Change {
  std::string title;
  std::vector<Operation> operations;
  std::string command;  // For a cluster's object, where `kubectl patch` is not the way.
};

struct Remedy {
  std::string family;  // Only one fix is offered for each set of families.
  std::string key;     // With the family, it tells remedies apart.
  int cost = 0;
  Document document;
  // The change in each of its sizes, from the smallest.
  std::function<Change(size_t)> sized;
  size_t sizes = 1;
  std::string warning;

  static Remedy Of(std::string family, std::string key, int cost, const Document& document, Change change);
};

using Remedies = std::vector<Remedy>;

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
  Operation Set(std::string_view field, std::string value) const;
  Operation Append(std::string_view field, std::string value) const;
  Operation Remove(std::string_view field) const;
  // Whether the other pod is a replica of the same workload.
  bool IsSibling(cluster::PodId other) const;
};

// One rule, and like nodes that it blocks.
struct Complaint {
  const framework::Cycle& cycle;
  const explain::Rule& rule;
  const explain::Blockers& blockers;
  const std::vector<cluster::NodeId>& nodes;

  const api::Node& node() const { return cycle.nodes()[nodes[0]]; }
};

// Whether a taint tells that its node is broken, not ready yet or on its way out. `taint` starts with its
// key.
bool IsConditionTaint(std::string_view taint);

// A string for Operation::value.
std::string Quoted(std::string_view text);

// Sets of remedies, each of which lifts all that is known to keep the pod off some node.
std::vector<Remedies> Propose(const Patient& patient);

// The parts of that. Each adds the ways to lift one rule.
void RelaxNodeRule(const Patient& patient, const Complaint& complaint, Remedies& out);
void RelaxPodRule(const Patient& patient, const Complaint& complaint, Remedies& out);
void LowerRequest(const Patient& patient, const Complaint& complaint, Remedies& out);
void ChangeNode(const Patient& patient, const Complaint& complaint, Remedies& out);
void AddNodes(const Patient& patient, const Complaint& complaint, Remedies& out);
void MendClaim(const Patient& patient, const Complaint& complaint, Remedies& out);
// And these the ways that concern no one rule.
void GrowEmptyPools(const Patient& patient, Remedies& out);

}  // namespace schedlab::fixes
