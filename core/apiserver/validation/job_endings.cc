// The fields of a Job that say how it ends.
#include <fmt/format.h>

#include "apiserver/validation/json.h"
#include "apiserver/validation/validation.h"

namespace schedlab::apiserver {
namespace {

void ValidateExitCodes(const api::PodFailurePolicyRule::ExitCodes& codes, const api::PodSpec& pod,
                       const Path& path, FieldErrors& errors) {
  if (codes.op.empty()) {
    errors.Required(path.Child("operator"), R"(valid values: ["In" "NotIn"])");
  } else {
    ValidateOneOf(codes.op, {"In", "NotIn"}, path.Child("operator"), errors);
  }
  const auto is_named = [&](const api::Container& one) { return one.name == codes.container_name; };
  if (codes.container_name && std::ranges::none_of(pod.containers, is_named) &&
      std::ranges::none_of(pod.init_containers, is_named))
    errors.Invalid(path.Child("containerName"), *codes.container_name,
                   "must be one of the container or initContainer names in the pod template");
  const Path values = path.Child("values");
  std::vector<std::string> texts;
  std::set<int32_t> seen;
  for (const int32_t code : codes.values) {
    if (codes.op == "In" && code == 0)
      errors.Invalid(values.Index(texts.size()), code, "must not be 0 for the In operator");
    if (!seen.insert(code).second) errors.Duplicate(values.Index(texts.size()), code);
    texts.push_back(std::to_string(code));
  }
  const api::Shown list = api::Shown::Verbatim("[" + api::Join(texts, ",") + "]");
  if (codes.values.empty()) errors.Invalid(values, list, "at least one value is required");
  if (!std::ranges::is_sorted(codes.values)) errors.Invalid(values, list, "must be ordered");
}

void ValidateFailureRule(const api::PodFailurePolicyRule& rule, const api::Workload& job, const Path& path,
                         FieldErrors& errors) {
  const Path action = path.Child("action");
  if (rule.action.empty()) {
    errors.Required(action, R"(valid values: ["Count" "FailIndex" "FailJob" "Ignore"])");
  } else if (rule.action == "FailIndex" && !job.job->backoff_limit_per_index) {
    errors.Invalid(action, rule.action, "requires the backoffLimitPerIndex to be set");
  } else {
    ValidateOneOf(rule.action, {"Count", "FailIndex", "FailJob", "Ignore"}, action, errors);
  }
  if (rule.on_exit_codes)
    ValidateExitCodes(*rule.on_exit_codes, *job.pod_template->spec, path.Child("onExitCodes"), errors);
  const Path conditions = path.Child("onPodConditions");
  for (size_t i = 0; i < rule.on_pod_conditions.size(); ++i) {
    const Path pattern = conditions.Index(i);
    ValidateText(api::CheckQualifiedName, rule.on_pod_conditions[i].type, pattern.Child("type"), errors);
    ValidateOneOf(rule.on_pod_conditions[i].status, {"False", "True", "Unknown"}, pattern.Child("status"),
                  errors);
  }
  if (rule.on_exit_codes.has_value() == rule.on_pod_conditions.empty()) return;
  errors.Add(path, "Invalid value",
             rule.on_exit_codes ? "specifying both OnExitCodes and OnPodConditions is not supported"
                                : "specifying one of OnExitCodes and OnPodConditions is required");
}

}  // namespace

void ValidateJobEnding(const api::Workload& workload, const Path& spec, FieldErrors& errors) {
  const api::Job& job = *workload.job;
  const Path per_index = spec.Child("backoffLimitPerIndex");
  const Path max_failed = spec.Child("maxFailedIndexes");
  ValidateNotNegative(job.active_deadline_seconds.value_or(0), spec.Child("activeDeadlineSeconds"), errors);
  ValidateNotNegative(job.backoff_limit.value_or(0), spec.Child("backoffLimit"), errors);
  ValidateNotNegative(job.backoff_limit_per_index.value_or(0), per_index, errors);
  ValidateNotNegative(job.max_failed_indexes.value_or(0), max_failed, errors);
  if (job.max_failed_indexes && !job.backoff_limit_per_index)
    errors.Required(per_index, "when maxFailedIndexes is specified");
  if (workload.completion_mode != "Indexed") {
    if (job.backoff_limit_per_index)
      errors.Invalid(per_index, *job.backoff_limit_per_index, "requires indexed completion mode");
    if (job.max_failed_indexes)
      errors.Invalid(max_failed, *job.max_failed_indexes, "requires indexed completion mode");
  } else if (job.max_failed_indexes && workload.completions &&
             job.max_failed_indexes > workload.completions) {
    errors.Invalid(max_failed, *job.max_failed_indexes, "must be less than or equal to completions");
  }
  const Path replacement = spec.Child("podReplacementPolicy");
  if (!job.pod_failure_policy) {
    if (!job.pod_replacement_policy.empty())
      ValidateOneOf(job.pod_replacement_policy, {"Failed", "TerminatingOrFailed"}, replacement, errors);
    return;
  }
  const Path rules = spec.Child("podFailurePolicy.rules");
  for (size_t i = 0; i < job.pod_failure_policy->size(); ++i)
    ValidateFailureRule((*job.pod_failure_policy)[i], workload, rules.Index(i), errors);
  if (!job.pod_replacement_policy.empty())
    ValidateOneOf(job.pod_replacement_policy, {"Failed"}, replacement, errors);
  if (const std::string_view policy = workload.pod_template->metadata.origin["spec"]["restartPolicy"].text();
      policy == "OnFailure")
    errors.Invalid(spec.Child("template.spec.restartPolicy"), policy,
                   R"(only "Never" is supported when podFailurePolicy is specified)");
}

}  // namespace schedlab::apiserver
