#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "api/workload.h"

namespace schedlab::controllers {

// How far a Job has come: its status in the input, and what has become of its pods since.
class JobProgress {
 public:
  // Of a pod that did not succeed.
  struct Failure {
    bool disrupted;  // It has the condition DisruptionTarget.
    bool started;    // Its containers ran, and so have exit codes.
  };

  JobProgress(const api::Workload& job, api::Time now);

  void CountSuccess(const api::Pod& pod);
  void CountFailure(const api::Workload& job, const api::Pod& pod, Failure how, api::Time now);
  // Fails the Job if it has passed a limit. Its deadline counts only once a timer has been `woken` for it.
  void Judge(const api::Workload& job, api::Time now);
  // How long until its deadline, if no timer has been set for that yet.
  std::optional<api::Duration> TakeNewDeadline(const api::Workload& job, api::Time now);
  void Wake() { woken_ = true; }

  // How many pods it would have running, were it neither suspended nor failed.
  int64_t WantedPods(const api::Workload& job, int64_t active) const;
  // The first index from this one on that has neither succeeded nor failed for good.
  int64_t NextOpenIndex(int64_t index) const;
  bool ended_in_input() const { return ended_in_input_; }
  // Its reason and message, if it has failed in this run.
  const std::string& failure() const { return failure_; }
  // No pod is made before then.
  api::Time retry_at() const { return retry_at_; }

 private:
  void Close(int64_t first, int64_t last);
  // Returns how many there were in a list such as 1,3-5.
  int64_t CloseAll(std::string_view indexes);

  int64_t succeeded_;
  int64_t failed_;
  int64_t failed_indexes_ = 0;
  std::map<int64_t, int64_t> closed_;  // Ranges of indexes, from first to last. No two touch.
  std::map<int64_t, int64_t> failures_of_index_;
  int failures_in_a_row_ = 0;
  api::Time retry_at_;
  std::optional<api::Time> start_time_;  // Nothing while it is suspended.
  std::optional<api::Time> timed_;       // The deadline that has a timer.
  bool woken_ = false;
  bool ended_in_input_;
  std::string failure_;
};

inline constexpr std::string_view kLabelCompletionIndex = "batch.kubernetes.io/job-completion-index";

}  // namespace schedlab::controllers
