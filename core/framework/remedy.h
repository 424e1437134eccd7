#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "document/editing/operation.h"
#include "framework/finding.h"

// Guesses at what might place a pod. Nothing here needs to be right: each guess is run before it is offered.
namespace schedlab::framework {

using editing::Operation;

// A string for Operation::value.
std::string Quoted(std::string_view text);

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
};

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
  bool exclusive = false;  // Whether a fix has at most one of its family.
  std::string warning;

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
