#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// Keeps each PodDisruptionBudget's disruptionsAllowed current. A status that came with the input stands until
// one of the budget's pods changes.
class Disruption : public Controller {
 public:
  struct Counts {
    int64_t healthy = 0;
    std::optional<int64_t> desired;  // Nothing where no pod is expected, or their number cannot be told.
  };

  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  void Sync(const Context& context) override;

 private:
  void MarkStale(store::ObjectId budget);

  PodId end_of_input_ = 0;
  std::vector<std::optional<Counts>> counts_;  // By budget. Nothing where they must be counted.
  std::vector<store::ObjectId> changed_;
};

// Why the API server would refuse to evict the pod now. Empty if it would not.
std::string WhyNotEvictable(const cluster::Cluster& cluster, PodId pod);
// Takes an eviction off the pod's budgets, as the API server does before the controller hears of it.
void ChargeBudgets(cluster::Cluster& cluster, PodId evicted);

}  // namespace schedlab::controllers
