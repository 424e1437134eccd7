#pragma once

#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// Makes the claim of each ephemeral volume, and deletes it with its pod.
class EphemeralVolumes : public Controller {
 public:
  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  void Sync(const Context& context) override;

 private:
  std::vector<PodId> pods_;  // That have come or gone.
};

}  // namespace schedlab::controllers
