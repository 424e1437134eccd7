#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// Evicts the pods whose devices have a NoExecute taint that their allocation does not tolerate, or no longer.
// tolerationSeconds run only while a step waits.
class DeviceTaintEviction : public Controller {
 public:
  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  void OnTimer(uint32_t pod) override { due_.insert(pod); }
  void OnStep(const Context& context, const StepNotice& step) override;
  void Sync(const Context& context) override;

  // Why the pod will be evicted as soon as it starts, as those before it were. Empty for any other.
  std::string_view WhyDoomed(PodId pod) const;

 private:
  struct Eviction {
    api::Time time;
    std::string taint;
    std::string device;
    std::optional<Timer> timer;
    std::string doom;
  };

  void NoteTaint(const Context& context, const api::DeviceTaint& taint);
  void NoteSlice(const Context& context, const api::ResourceSlice& slice, const api::ResourceSlice* before);
  void NoteUsers(const Context& context, const api::ResourceClaim& claim);
  void NoteAllUsers(const Context& context);
  std::optional<Eviction> EvictionOf(const Context& context, const api::Pod& pod) const;
  void Judge(const Context& context, PodId pod, bool is_new);
  bool IsInLoop(const Context& context, PodId pod, const Eviction& eviction);

  // Of each NoExecute taint that there has been: when it came, for one that does not say.
  std::map<std::string, api::Time> seen_;
  bool dormant_ = false;  // Under schedulerOnly, until a step waits.
  std::vector<PodId> started_;
  std::vector<PodId> unjudged_;
  std::map<PodId, Eviction> evictions_;
  std::set<PodId> due_;
  std::set<std::pair<std::string, std::string>>
      met_;  // Each owner, with a device that evicted a new pod of it.
};

}  // namespace schedlab::controllers
