#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "plugins/stand_in/column_plan.h"

namespace schedlab::plugins {

// Evaluates one expression for a stretch of nodes, none of which holds the pod.
class ColumnEvaluator {
 public:
  // `expression` must outlive it.
  explicit ColumnEvaluator(const Expression& expression);

  // For at most kLanes nodes. While `likeness` stays the same, the expression must read the same of the pod.
  // A NaN says that only Expression::Evaluate can tell.
  const Lanes& Evaluate(const Scene& scene, uint64_t likeness, std::span<const cluster::NodeId> nodes);

 private:
  struct Known {
    api::Ref<api::Node> node;
    double value = 0;
  };
  struct Register {
    Lanes lanes{};
    std::optional<cluster::ResourceId> resource;
    std::vector<Known> by_node;
  };

  void TakePod(const Scene& scene);
  double ValueOf(const ColumnStep& step, const Scene& scene);
  void Fill(const ColumnStep& step, const Scene& scene, std::span<const cluster::NodeId> nodes,
            Register& out);

  const Expression* expression_;
  std::vector<ColumnStep> steps_;
  std::vector<Register> registers_;  // By step.
  uint64_t likeness_ = 0;
  std::map<std::string, double, std::less<>> strings_;
};

}  // namespace schedlab::plugins
