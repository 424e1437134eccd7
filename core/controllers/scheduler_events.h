#pragma once

#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// kube-scheduler's event handlers: they queue the pods that need a node, and tell it when to try again.
class SchedulerEvents : public Controller {
 public:
  void OnChange(const Context& context, const store::Change& change) override;
  void Sync(const Context& context) override;

 private:
  std::vector<PodId> arrived_;
};

}  // namespace schedlab::controllers
