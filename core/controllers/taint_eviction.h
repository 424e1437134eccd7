#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// Evicts the pods that do not tolerate a NoExecute taint of their node, or no longer. The input's taints
// evict nothing until a step waits, and only then do tolerationSeconds run.
class TaintEviction : public Controller {
 public:
  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  void OnTimer(uint32_t pod) override { due_.insert(pod); }
  void OnStep(const Context& context, const StepNotice& step) override;
  void Sync(const Context& context) override;

 private:
  struct Eviction {
    Timer timer;
    std::string taint;
  };

  void Judge(const Context& context, PodId pod);

  std::map<NodeId, api::Ref<api::Node>> dormant_;  // As the input had them.
  std::vector<PodId> unjudged_;
  std::map<PodId, Eviction> evictions_;
  std::set<PodId> due_;
};

}  // namespace schedlab::controllers
