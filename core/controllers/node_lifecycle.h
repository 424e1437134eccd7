#pragma once

#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// The pods of a node that does not answer are not Ready.
class NodeLifecycle : public Controller {
 public:
  void OnChange(const Context& context, const store::Change& change) override;
  void Sync(const Context& context) override;

 private:
  std::vector<PodId> stranded_;
};

}  // namespace schedlab::controllers
