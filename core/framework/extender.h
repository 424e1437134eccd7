#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cluster/ids.h"
#include "config/configuration.h"
#include "framework/expression_value.h"
#include "framework/status.h"

namespace schedlab::framework {

class Cycle;

// A node where the pod fits once the victims are gone.
struct PreemptionCandidate {
  cluster::NodeId node;
  std::vector<cluster::PodId> victims;  // Most important first, unless an extender has changed them.
  int64_t budget_violations = 0;
};

// An answer to filter or to prioritize. Nodes go by name, since an extender may name any.
struct ExtenderReply {
  struct Failure {
    std::string node;
    std::string reason;
    bool unresolvable = false;
  };

  std::string error;
  std::vector<std::string> passed;
  bool whole_nodes = false;  // Whether `passed` came as Node objects rather than as names.
  std::vector<Failure> failed;
  std::vector<std::pair<std::string, int64_t>> scores;
};

// What answers for an extender: a real one over HTTP, or a stand-in.
class ExtenderEndpoint {
 public:
  virtual ~ExtenderEndpoint() = default;

  virtual ExtenderReply Filter(const config::Extender& extender, const Cycle& cycle,
                               std::span<const cluster::NodeId> nodes) const = 0;
  virtual ExtenderReply Prioritize(const config::Extender& extender, const Cycle& cycle,
                                   std::span<const cluster::NodeId> nodes) const = 0;
  // Changes `candidates` only on success.
  virtual Status Preempt(const config::Extender& extender, const Cycle& cycle,
                         std::vector<PreemptionCandidate>& candidates) const = 0;
  // The node may be one that an extender made up.
  virtual Status Bind(const config::Extender& extender, const Cycle& cycle, std::string_view node) const = 0;
  // Where the rule is written by which Filter rejects the node, if that is known.
  virtual document::Value RuleFor(const Cycle&, cluster::NodeId) const { return {}; }
  // As ExplainingPlugin's, for `filter` or `prioritize`.
  virtual void ShowExpressions(const Cycle&, std::string_view /*verb*/, cluster::NodeId,
                               std::vector<ExpressionValue>& /*out*/) const {}
};

struct Extender {
  config::Extender config;
  std::shared_ptr<const ExtenderEndpoint> endpoint;
  bool real = false;

  // Whether it manages no resources in particular, or one that the pod asks for.
  bool IsInterestedIn(const api::PodSpec& spec) const;
  // Reports a failure that kube-scheduler only logs.
  void WarnIgnored(Cycle& cycle, std::string_view verb, std::string_view error) const;
};

// Lets each extender in turn drop candidates and change their victims.
Status ProcessPreemption(Cycle& cycle, std::vector<PreemptionCandidate>& candidates);

// Skip if no extender binds the pod.
Status BindByExtender(Cycle& cycle, std::string_view node);

}  // namespace schedlab::framework
