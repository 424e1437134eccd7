#pragma once

#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// Deletes each pod that was told to stop, at the end of its grace period. One on a node that does not answer
// stays. One that came terminating stays until a step waits, or drains its node.
class Terminations : public Controller {
 public:
  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  void OnTimer(uint32_t pod) override { due_.push_back(pod); }
  void OnStep(const Context& context, const StepNotice& step) override;
  void Sync(const Context& context) override;

 private:
  void Release(const Context& context, NodeId node);

  bool any_held_ = false;  // Whether some pod that came terminating may still be there.
  std::vector<PodId> due_;
};

}  // namespace schedlab::controllers
