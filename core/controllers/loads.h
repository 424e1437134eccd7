#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "controllers/arrivals.h"
#include "controllers/controller.h"

namespace schedlab::controllers {

// What became of one arrival.
struct Service {
  api::Ref<api::Pod> pod;   // The one that was last to start, or one that has not.
  std::optional<PodId> id;  // Absent if the API server has not taken it.
  int32_t pods = 0;
  api::Time arrival;
  api::Duration waited;
  api::Time waiting_at;  // A moment at which that pod had no node, if it ever waited for one.
  bool ran = false;
};

// Makes the pods of each Load as they arrive, ends them when their work is done, and replaces those that are
// preempted or evicted. A gang works only while all of its pods run, and begins anew when one is lost. Loads
// move on only while a step waits.
class Loads : public Controller {
 public:
  // In pods.
  struct Tally {
    int64_t arrived = 0;
    int64_t waiting = 0;
    int64_t working = 0;
    int64_t evictions = 0;
    int64_t seconds_lost_to_preemption = 0;
    int64_t seconds_lost_to_eviction = 0;
  };

  // Before Start.
  void Take(const std::vector<api::Ref<api::Load>>& loads, uint32_t seed);

  // Tries a pod of each, so that a template that is refused is reported even if none arrives.
  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  void OnTimer(uint32_t key) override;
  void OnStep(const Context& context, const StepNotice& step) override;
  void Sync(const Context& context) override;

  // When the first wait began.
  std::optional<api::Time> began() const { return began_; }
  // Whether some have yet to arrive.
  bool has_more() const;
  const Tally& tally() const { return tally_; }
  // In the order of their ends.
  const store::Pages<Service>& ended() const { return ended_; }
  void ForgetEnded() { ended_.CutBefore(ended_.size()); }
  // The others, in the order of their arrival.
  std::vector<Service> Unfinished(const cluster::Cluster& cluster, api::Time now) const;

 private:
  static constexpr PodId kUnmade = UINT32_MAX;

  struct Job {
    api::Ref<api::Pod> draft;
    std::string name;
    api::Time arrival;
    int64_t seconds = 0;
    std::vector<PodId> pods;
    api::Time since;  // It has waited, or worked.
    api::Duration waited;
    std::optional<Timer> work;
    int restarts = 0;
    bool refused = false;  // By a kubelet or the API server.
  };
  // Pods of one size that a quota keeps out. Each is a job's number and a place among its pods.
  struct Held {
    api::Ref<api::Pod> draft;
    std::deque<std::pair<uint32_t, size_t>> pods;
  };

  void Arrive(const Context& context, uint32_t load);
  // Null if it is refused, for now or for good.
  const api::Pod* Admit(const Context& context, const api::Ref<api::Pod>& draft, bool& for_good);
  // Returns false if a quota keeps it out.
  bool TryToCreate(const Context& context, uint32_t number, size_t place);
  void Create(const Context& context, uint32_t number, size_t place);
  void RetryHeld(const Context& context);
  void Review(const Context& context, uint32_t number);
  void Interrupt(const Context& context, Job& job);
  void End(const Context& context, uint32_t number, bool has_worked);
  static Service ServiceOf(const Job& job, const cluster::Cluster& cluster, api::Time now);

  std::vector<Arrivals> loads_;
  std::optional<api::Time> began_;
  std::unordered_map<uint32_t, Job> jobs_;
  std::unordered_map<PodId, uint32_t> job_of_;
  uint32_t last_job_ = 0;
  std::vector<Held> held_;
  Tally tally_;
  store::Pages<Service> ended_;

  // Replicas share these.
  std::map<std::pair<uint32_t, PodSize>, api::Ref<api::Pod>> drafts_;
  std::map<api::Ref<api::Pod>, api::Ref<api::Pod>> admitted_;

  std::vector<uint32_t> due_loads_;
  std::vector<uint32_t> due_jobs_;
  std::vector<uint32_t> changed_jobs_;
  bool quota_may_allow_ = false;
  bool plays_ = true;
};

}  // namespace schedlab::controllers
