#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/cycle.h"
#include "framework/wording.h"

// How a plugin explains itself.
namespace schedlab::framework {

class Complaint;

// One rule that keeps the pod off some nodes: a taint, a request, a term.
struct Finding {
  enum class NewNode : uint8_t { kFails, kPasses, kPassesInNewZone };

  Ground ground = Ground::kOther;
  std::string key;      // The label, the taint or the resource.
  std::string message;  // Kubernetes' words. They start out as those of the rejection.
  std::string title;
  std::string note;
  Predicate predicate;  // Follows the name of a node: "lacks the label disk=ssd".
  std::string lack;     // Where Kubernetes' words are too vague for a table: "no free device of class gpu".
  api::NodeSelector wants;  // For a rule about the node's labels: what it asks of them.
  std::string field;
  document::Value origin;
  bool is_setting = false;  // Whether `origin` is in the scheduler's configuration, which then gives `field`.
  bool is_error = false;    // Whether it ends the attempt, wherever else the pod fits.
  NewNode new_node = NewNode::kFails;     // How an empty node like a blocked one would fare.
  std::function<void(Complaint&)> fixes;  // Offers the edits that are worth trying.

  void Locate(const api::ObjectMeta& object, std::string path);
};

// One part of what a rule holds against a node.
struct Point {
  std::string text;
  Position position;
};

// "What is violated here?", of one rejection of one node.
class Inquiry {
 public:
  const Cycle& cycle;
  const cluster::NodeId node;
  const Ground ground;  // These three are the rejection's.
  const uint32_t subject;
  const std::string& detail;
  // For a rule that is written in another place for each node: that place. The first rule's counts.
  document::Value written_at;

  // Says that a rule blocks the node. The first three tell rules apart, `figures` are those of this node, and
  // a smaller `gap` is closer to passing. Returns the rule if it is new, for the caller to describe at once.
  virtual Finding* Add(Ground kind, const std::string& key, size_t index, std::string figures,
                       int64_t gap = 0) = 0;
  // The same, with the rejection's own words as the rule. It is what becomes of one that nobody explains.
  virtual Finding* AddAsGiven() = 0;
  // Breaks down the figures of the last of those calls.
  virtual void Itemize(std::vector<Point> points) = 0;
  virtual bool answered() const = 0;

  const api::Node& object() const { return cycle.nodes()[node]; }

 protected:
  Inquiry(const Cycle& in, cluster::NodeId of, Ground why, uint32_t which, const std::string& figures)
      : cycle(in), node(of), ground(why), subject(which), detail(figures) {}
  ~Inquiry() = default;
};

// The chosen node against the next best, as one plugin scored them.
struct Contest {
  const Cycle& cycle;
  cluster::NodeId winner;
  cluster::NodeId runner_up;
  int64_t winner_raw;
  int64_t runner_up_raw;

  // For a raw score that is a number of `what`. Empty if the two are equal.
  std::string Figures(std::string_view what) const;
};

struct Merit {
  std::string because;  // For when the plugin has decided the contest: "it has more room left".
  std::string figures;
};

// A plugin may derive from this besides its extension points. It is never asked while pods are scheduled.
class ExplainingPlugin {
 public:
  virtual ~ExplainingPlugin() = default;
  // Filter names only the first of the plugin's rules that a node fails; this adds them all. The plugin's
  // PreFilter has run in this cycle.
  virtual void ExplainRejection(Inquiry&) {}
  // Sentences on what the pod gets on the node that was chosen, where that needs telling.
  virtual std::vector<std::string> ExplainPlacement(const Cycle&, cluster::NodeId) { return {}; }
  virtual Merit ExplainScore(const Contest&) const { return {}; }
  // Adds the expressions that it evaluates at the point with this key, for the node or for kNoNode.
  virtual void ShowExpressions(const Cycle&, std::string_view /*point*/, cluster::NodeId,
                               std::vector<ExpressionValue>& /*out*/) const {}
};

// What is left on the node once the pods that are nominated ahead of this one are there too.
int64_t FreeOn(const Cycle& cycle, cluster::NodeId node, cluster::ResourceId resource);

}  // namespace schedlab::framework
