#include "admission/validation/json.h"
#include "admission/validation/selectors.h"
#include "admission/validation/validation.h"
#include "document/scalar.h"

namespace schedlab::admission {
namespace {

using api::Workload;

std::vector<std::string> CheckDns1035Label(std::string_view text) {
  std::vector<std::string> complaints;
  if (text.size() > 63) complaints.emplace_back("must be no more than 63 characters");
  if (text.empty() || text.front() < 'a' || text.back() == '-' ||
      text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string_view::npos) {
    complaints.emplace_back(
        "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an "
        "alphabetic "
        "character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for "
        "validation is '[a-z]([-a-z0-9]*[a-z0-9])?')");
  }
  return complaints;
}

// An absent selector matches nothing.
void ValidateSelectsTemplate(const Workload& workload, FieldErrors& errors) {
  api::StringMap labels;
  for (const document::Value label : workload.metadata.origin["spec"]["template"]["metadata"]["labels"]) {
    labels[label.key()] = label.text();
  }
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
  if (!job.metadata.uid.empty()) return;  // Its selector is the generated one.
  // The server labels the template with the name, and a Job without labels takes the template's.
  const std::string& name = job.metadata.name;
  if (job.metadata.labels.empty() &&
      job.metadata.origin["spec"]["template"]["metadata"]["labels"].size() > 0) {
    ValidateText(api::CheckLabelValue, name, Path("metadata.labels"), errors);
  }
  if (job.selector && !job.selector->Matches({{"job-name", name}, {"batch.kubernetes.io/job-name", name}})) {
    errors.Invalid(path, AsJson(job.selector), "`selector` not auto-generated");
  }
  ValidateText(api::CheckLabelValue, name, Path("spec.template.labels"), errors);
}

}  // namespace

void Validate(const api::Service& service, FieldErrors& errors) {
  ValidateMetadata(service.metadata, CheckDns1035Label, errors);
  ValidateLabels(service.selector, Path("spec.selector"), errors);
}

void Validate(const Workload& workload, FieldErrors& errors) {
  const std::string_view kind = workload.metadata.kind;
  ValidateMetadata(workload.metadata, kind == "StatefulSet" ? api::CheckDnsLabel : api::CheckDnsSubdomain,
                   errors);
  if (kind == "Job") {
    ValidateJob(workload, errors);
    return;
  }
  if (kind == "CronJob") {
    // Its Jobs' names add eleven characters, and become label values.
    if (workload.metadata.name.size() > 52)
      errors.Invalid(Path("metadata.name"), workload.metadata.name, "must be no more than 52 characters");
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
}

void ValidateChange(const Workload& now, const Workload& old, FieldErrors& errors) {
  if (now.selector == old.selector || now.metadata.kind == "ReplicationController") return;
  if (now.metadata.kind == "StatefulSet") {
    errors.Forbidden(Path("spec"),
                     "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', "
                     "'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and "
                     "'minReadySeconds' are forbidden");
  } else {
    errors.Invalid(Path("spec.selector"), AsJson(now.selector), kImmutable);
  }
}

}  // namespace schedlab::admission
