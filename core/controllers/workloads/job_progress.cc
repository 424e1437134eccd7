#include "controllers/workloads/job_progress.h"

#include <fmt/format.h>

#include "api/names.h"

namespace schedlab::controllers {
namespace {

constexpr int32_t kDefaultBackoffLimit = 6;
constexpr int64_t kFirstBackoffSeconds = 10;
constexpr int64_t kLongestBackoffSeconds = 600;
// What a container is taken to exit with when it is told to stop.
constexpr int32_t kExitOnSigterm = 143;

std::optional<int64_t> CompletionIndexOf(const api::Pod& pod) {
  return api::ParseWholeNumber(pod.metadata.annotations.Get(kLabelCompletionIndex));
}

// The start of the controller's message, or nothing if the rule does not match.
std::string MatchRule(const api::PodFailurePolicyRule& rule, const api::Pod& pod, JobProgress::Failure how) {
  if (const auto& codes = rule.on_exit_codes) {
    if (!how.started || api::Contains(codes->values, kExitOnSigterm) != (codes->op == "In")) return {};
    for (const api::Container& container : pod.spec->containers) {
      if (codes->container_name.value_or(container.name) == container.name)
        return fmt::format("Container {} for pod {} failed with exit code {}", container.name,
                           pod.metadata.Key(), kExitOnSigterm);
    }
    return {};
  }
  for (const auto& [type, status] : rule.on_pod_conditions) {
    const bool holds = type == "DisruptionTarget" ? how.disrupted && status == "True"
                                                  : how.started && status == "False" &&
                                                        (type == "Ready" || type == "ContainersReady");
    if (holds) return fmt::format("Pod {} has condition {}", pod.metadata.Key(), type);
  }
  return {};
}

}  // namespace

JobProgress::JobProgress(const api::Workload& job, api::Time now)
    : succeeded_(job.job->succeeded),
      failed_(job.job->failed),
      retry_at_(now),
      start_time_(job.job->start_time),
      ended_in_input_(std::ranges::any_of(job.job->conditions, [](const api::Condition& one) {
        return one.type != "Suspended" && one.status == "True";
      })) {
  CloseAll(job.job->completed_indexes);
  failed_indexes_ = CloseAll(job.job->failed_indexes);
}

int64_t JobProgress::CloseAll(std::string_view indexes) {
  int64_t count = 0;
  for (const std::string& range : api::Split(indexes, ",")) {
    const auto first = api::ParseWholeNumber<int32_t>(range.substr(0, range.find('-')));
    const auto last = api::ParseWholeNumber<int32_t>(range.substr(range.find('-') + 1));
    if (!first || !last || *last < *first) continue;
    Close(*first, *last);
    count += int64_t{*last} - *first + 1;
  }
  return count;
}

void JobProgress::Close(int64_t first, int64_t last) {
  auto next = closed_.upper_bound(last + 1);
  while (next != closed_.begin() && std::prev(next)->second + 1 >= first) {
    first = std::min(first, std::prev(next)->first);
    last = std::max(last, std::prev(next)->second);
    next = closed_.erase(std::prev(next));
  }
  closed_[first] = last;
}

int64_t JobProgress::NextOpenIndex(int64_t index) const {
  const auto next = closed_.upper_bound(index);
  return next != closed_.begin() ? std::max(index, std::prev(next)->second + 1) : index;
}

void JobProgress::CountSuccess(const api::Pod& pod) {
  ++succeeded_;
  failures_in_a_row_ = 0;
  if (const auto index = CompletionIndexOf(pod)) Close(*index, *index);
}

void JobProgress::CountFailure(const api::Workload& job, const api::Pod& pod, Failure how, api::Time now) {
  retry_at_ = now + api::Duration::Seconds(std::min(kFirstBackoffSeconds << std::min(failures_in_a_row_++, 6),
                                                    kLongestBackoffSeconds));
  std::string_view action = "Count";
  for (size_t i = 0; job.job->pod_failure_policy && i < job.job->pod_failure_policy->size(); ++i) {
    const api::PodFailurePolicyRule& rule = (*job.job->pod_failure_policy)[i];
    const std::string match = MatchRule(rule, pod, how);
    if (match.empty()) continue;
    action = rule.action;
    if (action == "FailJob" && failure_.empty())
      failure_ = fmt::format("PodFailurePolicy: {} matching FailJob rule at index {}", match, i);
    break;
  }
  if (action == "Ignore") return;
  ++failed_;
  const std::optional<int64_t> index = CompletionIndexOf(pod);
  if (!index || !job.job->backoff_limit_per_index) return;
  const auto given =
      api::ParseWholeNumber(pod.metadata.annotations.Get("batch.kubernetes.io/job-index-failure-count"));
  const int64_t failures = ++failures_of_index_.try_emplace(*index, given.value_or(0)).first->second;
  if (action != "FailIndex" && failures <= *job.job->backoff_limit_per_index) return;
  Close(*index, *index);
  ++failed_indexes_;
}

void JobProgress::Judge(const api::Workload& job, api::Time now) {
  const api::Job& spec = *job.job;
  const bool is_complete = job.completions && succeeded_ >= *job.completions;
  const bool is_late = std::exchange(woken_, false) && timed_ && now >= *timed_;
  if (!failure_.empty() || ended_in_input_ || is_complete) return;
  if (failed_ >
      spec.backoff_limit.value_or(spec.backoff_limit_per_index ? INT32_MAX : kDefaultBackoffLimit)) {
    failure_ = "BackoffLimitExceeded: Job has reached the specified backoff limit";
  } else if (is_late) {
    failure_ = "DeadlineExceeded: Job was active longer than specified deadline";
  } else if (failed_indexes_ > spec.max_failed_indexes.value_or(INT32_MAX)) {
    failure_ = "MaxFailedIndexesExceeded: Job has exceeded the specified maximal number of failed indexes";
  } else if (failed_indexes_ > 0 && failed_indexes_ + succeeded_ >= job.completions.value_or(0)) {
    failure_ = "FailedIndexes: Job has failed indexes";
  }
}

std::optional<api::Duration> JobProgress::TakeNewDeadline(const api::Workload& job, api::Time now) {
  start_time_ = job.paused ? std::nullopt : std::optional(start_time_.value_or(now));
  std::optional<api::Time> due;
  if (const auto& seconds = job.job->active_deadline_seconds; seconds && start_time_)
    due = *start_time_ + api::Duration::Seconds(*seconds);
  if (std::exchange(timed_, due) == due || !due) return std::nullopt;
  return std::max(*due, now) - now;
}

int64_t JobProgress::WantedPods(const api::Workload& job, int64_t active) const {
  const int64_t parallelism = std::max(0, job.replicas);
  if (ended_in_input_) return 0;
  if (!job.completions) return succeeded_ > 0 ? active : parallelism;
  return std::clamp<int64_t>(*job.completions - succeeded_ - failed_indexes_, 0, parallelism);
}

}  // namespace schedlab::controllers
