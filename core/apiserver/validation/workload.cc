#include <fmt/format.h>

#include "api/revision.h"
#include "apiserver/apply/fields.h"
#include "apiserver/defaults.h"
#include "apiserver/validation/json.h"
#include "apiserver/validation/parts.h"
#include "apiserver/validation/validation.h"
#include "config/behaviours.h"
#include "document/scalar.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using api::Workload;

// An absent selector matches nothing.
void ValidateSelectsTemplate(const Workload& workload, FieldErrors& errors) {
  const api::StringMap& labels = workload.pod_template->metadata.labels;
  if (!workload.selector || !workload.selector->Matches(labels)) {
    errors.Invalid(Path("spec.template.metadata.labels"), AsJson(labels),
                   "`selector` does not match template `labels`");
  }
}

// For the kinds of apps/v1, which differ only in their wording.
void ValidateAppsSelector(const Workload& workload, FieldErrors& errors) {
  const std::string_view kind = workload.metadata.kind;
  const Path path("spec.selector");
  if (!workload.selector && kind != "DaemonSet") errors.Required(path);
  const size_t before = errors.list().size();
  ValidateLabelSelector(workload.selector, path, errors);
  if (errors.list().size() > before) {
    if (kind == "DaemonSet") return;
    errors.Invalid(path, AsJson(workload.selector), kind == "StatefulSet" ? "" : "invalid label selector");
  } else if (workload.selector && workload.selector->empty()) {
    errors.Invalid(path, AsJson(workload.selector),
                   "empty selector is invalid for " + ToLower(kind == "ReplicaSet" ? "Deployment" : kind));
  } else {
    ValidateSelectsTemplate(workload, errors);
  }
}

void ValidateJob(const Workload& job, FieldErrors& errors) {
  const Path path("spec.selector");
  if (document::IsTrue(job.metadata.origin["spec"]["manualSelector"].text())) {
    if (!job.selector) errors.Required(path);
    ValidateLabelSelector(job.selector, path, errors);
    ValidateSelectsTemplate(job, errors);
    return;
  }
  if (job.metadata.IsFromCluster()) return;  // Its selector is the generated one.
  // The server labels the template with the name, and a Job without labels takes the template's.
  const std::string& name = job.metadata.name;
  if (job.metadata.labels.empty() && !job.pod_template->metadata.labels.empty()) {
    ValidateText(api::CheckLabelValue, name, Path("metadata.labels"), errors);
  }
  if (job.selector && !job.selector->Matches({{"job-name", name}, {"batch.kubernetes.io/job-name", name}})) {
    errors.Invalid(path, AsJson(job.selector), "`selector` not auto-generated");
  }
  ValidateText(api::CheckLabelValue, name, Path("spec.template.labels"), errors);
}

void ValidateTemplate(const Workload& workload, const config::Release& release, const Path& path,
                      FieldErrors& errors) {
  api::Pod pod = *workload.pod_template;
  auto spec = std::make_shared<api::PodSpec>(*pod.spec);
  SetDefaults(*spec);
  pod.spec = std::move(spec);
  ValidateLabels(pod.metadata.labels, path.Child("labels"), errors);
  ValidateAnnotations(pod.metadata.annotations, path.Child("annotations"), errors);
  ValidateSpec(pod, release, path.Child("spec"), errors);
}

void ValidateRollingUpdate(const Workload& workload, const Path& path, FieldErrors& errors) {
  const api::UpdateStrategy& strategy = workload.strategy;
  const bool is_daemon_set = workload.metadata.kind == "DaemonSet";
  ValidateCountOrPercentage(strategy.max_unavailable, path.Child("maxUnavailable"), errors);
  // A Deployment may surge by more than it has.
  if (is_daemon_set || (strategy.max_surge && !strategy.max_surge->Percentage()))
    ValidateCountOrPercentage(strategy.max_surge, path.Child("maxSurge"), errors);
  const bool surges = strategy.max_surge ? strategy.max_surge->Of(100, true) != 0 : !is_daemon_set;
  const bool drops = !strategy.max_unavailable || strategy.max_unavailable->Of(100, true) != 0;
  if (is_daemon_set && surges && drops) {
    errors.Invalid(path.Child("maxSurge"), AsJson(*strategy.max_surge),
                   "may not be set when maxUnavailable is non-zero");
  } else if (is_daemon_set && !surges && !drops) {
    errors.Required(path.Child("maxUnavailable"), "cannot be 0 when maxSurge is 0");
  } else if (!surges && !drops) {
    errors.Invalid(path.Child("maxUnavailable"), AsJson(*strategy.max_unavailable),
                   "may not be 0 when `maxSurge` is 0");
  }
}

void ValidateStrategy(const Workload& workload, FieldErrors& errors) {
  const std::string_view kind = workload.metadata.kind;
  const std::string_view key = kind == "Deployment" ? "strategy" : "updateStrategy";
  const Path spec("spec");
  const Path path = spec.Child(key);
  const Path rolling = path.Child("rollingUpdate");
  const api::UpdateStrategy& strategy = workload.strategy;
  const std::string& type = strategy.type;
  if (type != "RollingUpdate") {
    ValidateOneOf(type, {kind == "Deployment" ? "Recreate" : "OnDelete", "RollingUpdate"}, path, errors);
    if (workload.metadata.origin["spec"][key]["rollingUpdate"].is_null()) return;
    if (type == "Recreate")
      errors.Forbidden(rolling, "may not be specified when strategy `type` is 'Recreate'");
    if (type == "OnDelete" && kind == "StatefulSet") {
      errors.Invalid(rolling,
                     api::Shown::Verbatim(fmt::format(R"({{"Partition":{},"MaxUnavailable":{}}})",
                                                      strategy.partition, ToJson(strategy.max_unavailable))),
                     "only allowed for updateStrategy 'RollingUpdate'");
    }
  } else if (kind == "StatefulSet") {
    ValidateNotNegative(strategy.partition, rolling.Child("partition"), errors);
  } else {
    ValidateRollingUpdate(workload, rolling, errors);
  }
}

bool SameClaims(const Workload& a, const Workload& b) {
  return std::ranges::equal(a.claim_templates, b.claim_templates, [](const auto& one, const auto& other) {
    return one.metadata.name == other.metadata.name && one.metadata.labels == other.metadata.labels &&
           one.metadata.annotations == other.metadata.annotations && one.spec == other.spec;
  });
}

void ValidateJobCounts(const Workload& job, const Path& spec, FieldErrors& errors) {
  ValidateNotNegative(job.replicas, spec.Child("parallelism"), errors);
  ValidateNotNegative(job.completions.value_or(0), spec.Child("completions"), errors);
  ValidateOneOf(job.completion_mode, {"NonIndexed", "Indexed"}, spec.Child("completionMode"), errors);
  if (job.completion_mode == "Indexed" && !job.completions)
    errors.Required(spec.Child("completions"), "when completion mode is Indexed");
  ValidateJobEnding(job, spec, errors);
}

void ValidateCronJob(const Workload& cron_job, const config::Release& release, FieldErrors& errors) {
  const Path spec("spec.jobTemplate.spec");
  ValidateJobCounts(cron_job, spec, errors);
  ValidateTemplate(cron_job, release, spec.Child("template"), errors);
  if (cron_job.selector)
    errors.Invalid(spec.Child("selector"), AsJson(cron_job.selector), "`selector` will be auto-generated");
  // Its Jobs' names add eleven characters, and become label values.
  if (cron_job.metadata.name.size() > 52)
    errors.Invalid(Path("metadata.name"), cron_job.metadata.name, "must be no more than 52 characters");
}

// Of a template, without what may change while a Job is suspended.
uint64_t FixedPartOf(const Workload& job, bool with_resources) {
  document::Tree tree;
  const auto copy_without = [&](document::Value map, std::string_view left_out) {
    for (const document::Value member : map) {
      if (!document::IsOneOf(member.key(), left_out)) tree.Copy(member.key(), member);
    }
  };
  const document::Value spec = job.pod_template->metadata.origin["spec"];
  const document::Value root = tree.Open({}, document::Type::kMap);
  tree.Open("spec", document::Type::kMap);
  copy_without(spec, "nodeSelector tolerations schedulingGates affinity containers initContainers");
  copy_without(spec["affinity"], "nodeAffinity");
  for (const std::string_view list : {"containers", "initContainers"}) {
    tree.Open(list, document::Type::kList);
    for (const document::Value container : spec[list]) {
      tree.Open({}, document::Type::kMap);
      for (const document::Value member : container) {
        if (with_resources || member.key() != "resources") tree.Copy(member.key(), member);
      }
      tree.Close();
    }
    tree.Close();
  }
  while (tree.depth() > 0) tree.Close();
  return api::RevisionOf(root);
}

bool MayChangeTemplate(const Workload& now, const Workload& old, const config::Release& release) {
  const bool is_strict = !release.Has(config::Behaviour::kSuspendedJobsMutable);
  if (!old.paused || (is_strict && !old.metadata.origin["status"]["startTime"].is_null())) return false;
  return FixedPartOf(now, is_strict) == FixedPartOf(old, is_strict);
}

void ValidateJobChange(const Workload& now, const Workload& old, const config::Release& release,
                       FieldErrors& errors) {
  if (now.completion_mode != "Indexed") {
    ValidateImmutable(now.completions, old.completions, "spec.completions", errors);
  } else if (now.completions && now.completions != old.completions && *now.completions != now.replicas) {
    errors.Invalid(Path("spec.completions"), *now.completions,
                   "can only be modified in tandem with spec.parallelism");
  }
  // The server quotes the whole template here.
  if (now.revision != old.revision && !MayChangeTemplate(now, old, release))
    errors.Add(Path("spec.template"), "Invalid value", kImmutable);
  ValidateImmutable(now.completion_mode, old.completion_mode, "spec.completionMode", errors);
  if (now.job->pod_failure_policy != old.job->pod_failure_policy)
    errors.Add(Path("spec.podFailurePolicy"), "Invalid value", kImmutable);
  ValidateImmutable(now.job->backoff_limit_per_index, old.job->backoff_limit_per_index,
                    "spec.backoffLimitPerIndex", errors);
  for (const std::string_view key : {"managedBy", "successPolicy"}) {
    if (!AreEqual(now.metadata.origin["spec"][key], old.metadata.origin["spec"][key]))
      errors.Add(Path("spec").Child(key), "Invalid value", kImmutable);
  }
}

}  // namespace

void Validate(const Workload& workload, FieldErrors& errors, const config::Release& release) {
  const std::string_view kind = workload.metadata.kind;
  ValidateMetadata(workload.metadata, kind == "StatefulSet" ? api::CheckDnsLabel : api::CheckDnsSubdomain,
                   errors);
  if (kind == "Job") {
    ValidateJobCounts(workload, Path("spec"), errors);
    ValidateJob(workload, errors);
    ValidateTemplate(workload, release, Path("spec.template"), errors);
    return;
  }
  if (kind == "CronJob") {
    ValidateCronJob(workload, release, errors);
    return;
  }
  if (kind != "DaemonSet") ValidateNotNegative(workload.replicas, Path("spec.replicas"), errors);
  if (kind != "ReplicationController") {
    ValidateAppsSelector(workload, errors);
  } else if (!workload.selector || workload.selector->empty()) {
    errors.Required(Path("spec.selector"));
  } else {
    ValidateSelectsTemplate(workload, errors);
  }
  ValidateTemplate(workload, release, Path("spec.template"), errors);
  if (kind == "Deployment" || kind == "StatefulSet" || kind == "DaemonSet")
    ValidateStrategy(workload, errors);
  if (workload.pod_management_policy != "OrderedReady" && workload.pod_management_policy != "Parallel") {
    errors.Invalid(Path("spec.podManagementPolicy"), workload.pod_management_policy,
                   "must be 'OrderedReady' or 'Parallel'");
  }
  // They cannot change, so an update is not held to this.
  if (release.Has(config::Behaviour::kClaimTemplatesChecked) && !workload.first_version) {
    const Path claims("spec.volumeClaimTemplates");
    for (size_t i = 0; i < workload.claim_templates.size(); ++i)
      ValidateClaimSpec(workload.claim_templates[i].spec, claims.Index(i).Child("spec"), errors);
  }
  ValidateNotNegative(workload.first_ordinal, Path("spec.ordinals.start"), errors);
}

void ValidateChange(const Workload& now, const Workload& old, FieldErrors& errors,
                    const config::Release& release) {
  const std::string_view kind = now.metadata.kind;
  if (kind == "Job") ValidateJobChange(now, old, release, errors);
  const auto service = [](const Workload& of) { return TextOf(of.metadata.origin["spec"]["serviceName"]); };
  const bool same = now.selector == old.selector && now.pod_management_policy == old.pod_management_policy &&
                    SameClaims(now, old) && service(now) == service(old);
  if (same || kind == "ReplicationController") return;
  if (kind == "StatefulSet") {
    errors.Forbidden(Path("spec"),
                     "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', "
                     "'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and "
                     "'minReadySeconds' are forbidden");
  } else {
    errors.Invalid(Path("spec.selector"), AsJson(now.selector), kImmutable);
  }
}

}  // namespace schedlab::apiserver
