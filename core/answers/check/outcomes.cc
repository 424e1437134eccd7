#include "answers/check/outcomes.h"

#include <fmt/format.h>

#include <utility>

#include "answers/check/expected.h"
#include "answers/devices.h"
#include "api/forms.h"
#include "api/names.h"

namespace schedlab::check {
namespace {

using cluster::PodId;

class Judger {
 public:
  Judger(const simulation::Simulation& simulation, Side side)
      : simulation_(simulation), cluster_(simulation.cluster()), expected_(simulation), side_(side) {}

  std::vector<Outcome> Judge() && {
    JudgeSteps();
    JudgeWorkloads();
    JudgeWaves();
    JudgePods();
    return std::move(outcomes_);
  }

 private:
  template <typename T>
  bool IsTakenOver(const T& subject) const {
    return side_ != Side::kBaseline && expected_.Covers(subject);
  }

  std::string WhyNotReady(PodId pod) {
    const std::string because = side_ == Side::kBaseline ? "" : causes_.Of(simulation_, pod);
    return simulation_.WhyNotReady(pod) + (because.empty() ? "" : " That is because " + because + ".");
  }

  void JudgeSteps() {
    const std::vector<simulation::Checkpoint>& checkpoints = simulation_.checkpoints();
    for (size_t i = 1; i < checkpoints.size(); ++i) {
      const simulation::Step& step = *checkpoints[i].step;
      const std::string& failure = checkpoints[i].failure;
      const bool expects = step.action == simulation::Step::Action::kExpect;
      if (!expects && (failure.empty() || expected_.ForeseesFailure(i))) continue;
      outcomes_.push_back({.name = fmt::format("step {}: {}", i, step.Describe()),
                           .position = step.written.position(),
                           .message = expects ? failure : "it did not finish: " + failure,
                           .unmet = !failure.empty()});
      for (const PodId pod : checkpoints[i].kept) {
        const api::Workload* workload = simulation_.WorkloadOf(pod);
        outcomes_.back().kept.insert(
            (workload != nullptr ? workload->metadata : cluster_.pods()[pod].pod->metadata).Title());
      }
    }
  }

  // A pod that has its node but is not Ready in a dump is no matter of scheduling, unless it waits for a
  // disk.
  void JudgeWorkloads() {
    struct Pods {
      int64_t accounted = 0;  // Those that have a node and their disks, or are expected to wait.
      int64_t bound = 0;
      int64_t waiting = 0;  // The others.
      PodId first_waiting = 0;
      uint64_t made = 0;  // By the run.
    };
    std::map<const api::Workload*, Pods> pods_of;
    for (PodId pod = 0; pod < cluster_.end_of_pods(); ++pod) {
      if (!cluster_.IsActive(pod)) continue;
      Pods& pods = pods_of[simulation_.WorkloadOf(pod)];
      if (cluster_.IsBound(pod)) ++pods.bound;
      if (pod >= simulation_.initial_cluster().end_of_pods()) ++pods.made;
      if (cluster_.HasStarted(pod) || IsTakenOver(pod)) {
        ++pods.accounted;
      } else if (pods.waiting++ == 0) {
        pods.first_waiting = pod;
      }
    }
    for (const controllers::WorkloadStatus& status : simulation_.Workloads()) {
      const Pods& pods = pods_of[status.object.get()];
      if (pods.waiting == 0 && IsTakenOver(status)) continue;
      const int64_t wanted = status.state == WorkloadState::kPaused ? 0 : status.desired;
      Outcome outcome{.name = status.object->metadata.Title(),
                      .position = status.object->metadata.origin.position(),
                      .missing = std::max(wanted - pods.accounted, pods.waiting),
                      .stalled = status.state == WorkloadState::kStalled};
      const api::Workload& object = *status.object;
      outcome.version = api::StableHash(fmt::format("{} {} {}", object.revision, status.desired, pods.made));
      outcome.left_alone =
          side_ == Side::kAlone && object.metadata.IsFromCluster() && !object.first_version && pods.made == 0;
      const std::string why = pods.waiting > 0 ? WhyNotReady(pods.first_waiting) : status.message;
      if (outcome.stalled) {
        outcome.message = fmt::format("the rollout stalls with {} of {} pods updated: {}", status.updated,
                                      status.desired, why);
      } else if (controllers::MakesNoPodYet(object)) {
        outcome.message = "no pod of its template could run: " + why;
      } else if (pods.waiting > 0 && cluster_.IsBound(pods.first_waiting)) {
        outcome.message = fmt::format("{} of {} pods are ready: {}", status.ready, status.desired, why);
      } else {
        outcome.message = fmt::format("{} of {} pods are scheduled: {}", pods.bound, status.desired, why);
      }
      if (outcome.Fails() && object.job != nullptr && status.ready > 0) waves_[&object] = outcomes_.size();
      outcomes_.push_back(std::move(outcome));
    }
  }

  // A Job need not run all its pods at once. It passes if more of them run once those that run now have
  // ended.
  void JudgeWaves() {
    if (waves_.empty()) return;
    simulation::Simulation later = simulation_;
    later.ForbidRealBinds();
    for (PodId pod = 0; pod < cluster_.end_of_pods(); ++pod) {
      if (cluster_.IsAvailable(pod) && waves_.contains(simulation_.WorkloadOf(pod))) later.Complete(pod);
    }
    while (later.Advance()) {
    }
    for (const controllers::WorkloadStatus& status : later.Workloads()) {
      const auto job = waves_.find(status.object.get());
      if (job != waves_.end() && (status.ready > 0 || status.desired == 0))
        outcomes_[job->second].missing = 0;
    }
  }

  // Those without a workload. One that has left is not waiting, so it counts only as a loss against a
  // baseline.
  void JudgePods() {
    std::map<std::string, Outcome> by_name;  // A later pod of a name takes the earlier one's place.
    const auto add = [&](const api::ObjectMeta& pod, const std::string& problem) {
      by_name[pod.Key()] = {pod.Title(), pod.origin.position(), problem, problem.empty() ? 0 : 1};
      by_name[pod.Key()].left_alone = side_ == Side::kAlone && pod.IsFromCluster();
    };
    // The run leaves these out. A dump may have caught one just as its node went.
    for (const auto& pod : simulation_.input().admitted.objects.All<api::Pod>()) {
      const bool has_run = !pod->status.phase.empty() && pod->status.phase != "Pending";
      if (!pod->metadata.IsFromCluster() && !has_run && !pod->node_name.empty() &&
          simulation_.initial_cluster().nodes().Find(pod->node_name) == cluster::kNoNode)
        add(pod->metadata, "it names the unknown node " + pod->node_name);
    }
    for (PodId id = 0; id < cluster_.end_of_pods(); ++id) {
      const std::optional<PodOutcome> fate = simulation_.OutcomeOf(id);
      const bool waits = cluster_.IsActive(id) && !cluster_.HasStarted(id);
      if ((!fate && !waits) || simulation_.WorkloadOf(id) != nullptr || IsTakenOver(id)) continue;
      const kubelet::Verdict* verdict = simulation_.kubelets().VerdictOn(id);
      std::string problem;
      if (waits) {
        problem = WhyNotReady(id);
      } else if (verdict != nullptr && !verdict->admitted) {
        problem = "its kubelet refused it: " + verdict->message;
      } else if (side_ != Side::kAlone &&
                 (fate == PodOutcome::kPreempted || simulation_.kubelets().EvictedFor(id) != nullptr)) {
        problem = "it was preempted, and no workload of the input replaces it";
      } else if (!cluster_.IsActive(id)) {
        continue;
      }
      add(cluster_.pods()[id].pod->metadata, problem);
    }
    for (auto& [key, outcome] : by_name) outcomes_.push_back(std::move(outcome));
  }

  const simulation::Simulation& simulation_;
  const cluster::Cluster& cluster_;
  Expected expected_;
  Side side_;
  answers::DeviceCauses causes_;
  std::vector<Outcome> outcomes_;
  std::map<const api::Workload*, size_t>
      waves_;  // The outcomes of the Jobs that run only some of their pods.
};

}  // namespace

std::vector<Outcome> Judge(const Run& run, Side side) {
  if (run.simulation() == nullptr) return {};
  std::vector<Outcome> outcomes = Judger(*run.simulation(), side).Judge();
  for (Outcome& one : outcomes) one.message = api::WithoutAddresses(one.message);
  return outcomes;
}

}  // namespace schedlab::check
