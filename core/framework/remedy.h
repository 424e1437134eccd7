#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "document/editing/operation.h"
#include "framework/finding.h"
#include "framework/fix_kind.h"

// Guesses at what might place a pod. Nothing here needs to be right: each guess is run before it is offered.
namespace schedlab::framework {

using editing::Operation;

// A string for Operation::value.
std::string Quoted(std::string_view text);
// One word of a shell's command, in quotes unless it needs none.
std::string ShellQuoted(const std::string& text);

// An object as the user wrote it.
struct Document {
  document::Value value;
  std::string name;  // As kubectl has it: deployment/web.
  std::string namespace_name;

  // Whether it came from a cluster.
  bool stored() const { return !value["metadata"]["uid"].text().empty(); }
  bool Is(std::string_view kind) const { return name.starts_with(std::string(kind) + "/"); }
  // The path of a field of the pod's spec, in a pod or a workload, and edits of such a field.
  std::string InSpec(std::string_view field) const;
  Operation Set(std::string_view field, std::string text) const;
  Operation Append(std::string_view field, std::string text) const;
  Operation Remove(std::string_view field) const;
  // For kubectl: "deployment/web -n shop".
  std::string InCommand() const;
};

// Which remedies an operator would reach for first. Several together are of the kind of the dearest, and
// among those of that kind they cost their sum.
namespace cost {
inline constexpr int kUndo = 5;
inline constexpr int kSlip =
    10;  // From here on they repair. This one is where the input is not what was meant.
inline constexpr int kMend = 14;
inline constexpr int kSetting = 18;  // The pod's wishes stay as they are.
inline constexpr int kRoom = 30;     // From here on they add room.
inline constexpr int kNewNode = 34;
inline constexpr int kAdjust = 50;     // From here on they weaken. This one widens a wish.
inline constexpr int kGiveUp = 65;     // A wish is dropped, or becomes a preference.
inline constexpr int kIntrusive = 75;  // It changes things for other pods, or takes their nodes.
inline constexpr int kEvict = 90;

inline FixKind KindOf(int cost) {
  if (cost < kRoom) return cost < kSlip ? FixKind::kUndo : FixKind::kRepair;
  return cost < kAdjust ? FixKind::kAddRoom : FixKind::kWeaken;
}
}  // namespace cost

struct Change {
  std::string title;
  std::vector<Operation> operations;
  // For a cluster's object, where `kubectl patch` is not the way. They take the place of all the operations.
  std::vector<std::string> commands;
};

struct Remedy {
  std::string family;  // Only one fix is offered for each set of families.
  std::string key;     // With the family, it tells remedies apart.
  int cost = 0;
  Document document;
  // The change in each of its sizes, from the smallest.
  std::function<Change(size_t)> sized;
  size_t sizes = 1;
  bool exclusive = false;  // Whether a fix has at most one of its family.
  std::string warning;
  std::string risk;         // What it costs, or may break. If empty, that is said of its kind in general.
  bool is_outside = false;  // It is work on machines, for whose result its operations only stand.

  static Remedy Of(std::string family, std::string key, int cost, const Document& document, Change change);
};

using Remedies = std::vector<Remedy>;

// One rule, and like nodes that it keeps the cycle's pod off.
class Complaint {
 public:
  const Cycle& cycle;
  const Finding& finding;
  const std::vector<cluster::NodeId>& nodes;
  const Document& document;  // Of the pod's workload, or of the pod.
  const size_t waiting;      // How many of that workload's pods lack a node.
  int64_t gap = INT64_MAX;   // The least among the nodes.
  Remedies remedies;

  const api::Node& node() const { return cycle.nodes()[nodes[0]]; }
  // A change of the pod's own document, and one of any.
  Remedy& Offer(std::string family, int cost, Change change);
  Remedy& Offer(std::string family, std::string key, int cost, const Document& of, Change change);

  // Each gives nothing where the input has no such text. For a node of a pool it is the pool's, and for a
  // replica its workload's.
  virtual std::optional<Document> DocumentOf(const api::ObjectMeta& object) const = 0;
  virtual std::optional<Document> DocumentOf(cluster::PodId pod) const = 0;
  virtual std::optional<Document> SchedulerConfiguration() const = 0;
  virtual const api::Objects& objects() const = 0;  // Of the input.
  // Whether the other pod is a replica of the same workload.
  virtual bool IsSibling(cluster::PodId other) const = 0;

 protected:
  Complaint(const Cycle& in, const Finding& rule, const std::vector<cluster::NodeId>& blocked,
            const Document& owner, size_t lacking)
      : cycle(in), finding(rule), nodes(blocked), document(owner), waiting(lacking) {}
  ~Complaint() = default;
};

}  // namespace schedlab::framework
