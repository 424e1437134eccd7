#include "api/workload.h"

#include <fmt/format.h>

#include "api/names.h"
#include "api/revision.h"

namespace schedlab::api {
namespace {

using document::Field;

void DecodeTemplate(Field field, Workload& out) {
  auto pod = std::make_shared<Pod>();
  pod->metadata.kind = "Pod";
  pod->metadata.origin = field.value();
  Decode(field, *pod);
  out.pod_template = std::move(pod);
  out.revision = RevisionOf(field.value());
}

void DecodeStrategy(Field field, UpdateStrategy& out) {
  auto rolling = [&](Field update) {
    update.Read(
        {{"maxSurge", out.max_surge}, {"maxUnavailable", out.max_unavailable}, {"partition", out.partition}});
  };
  field.Read({{"type", out.type}, {"rollingUpdate", rolling}});
}

void DecodeClaimTemplates(Field field, std::vector<PersistentVolumeClaim>& out) {
  if (!field.Expect(document::Type::kList)) return;
  for (const document::Value written : field.value()) {
    PersistentVolumeClaim& claim = out.emplace_back();
    claim.metadata.kind = "PersistentVolumeClaim";
    claim.metadata.origin = written;
    Decode(field.At(written), claim);
  }
}

void DecodeJob(Field spec, Field status, Workload& out) {
  auto job = std::make_shared<Job>();
  auto policy = [&](Field field) {
    if (!field.value().is_null()) field.Read({{"rules", job->pod_failure_policy.emplace()}});
  };
  spec.Read("batch.JobSpec", {{"parallelism", out.replicas},
                              {"completions", out.completions},
                              {"completionMode", out.completion_mode},
                              {"suspend", out.paused},
                              {"selector", out.selector},
                              {"backoffLimit", job->backoff_limit},
                              {"backoffLimitPerIndex", job->backoff_limit_per_index},
                              {"maxFailedIndexes", job->max_failed_indexes},
                              {"activeDeadlineSeconds", job->active_deadline_seconds},
                              {"podFailurePolicy", policy},
                              {"podReplacementPolicy", job->pod_replacement_policy},
                              {"managedBy", job->managed_by}});
  if (out.metadata.kind == "Job") DecodeStatus(status, *job);
  out.job = std::move(job);
}

// All but the template.
void DecodeSpec(Field spec, Workload& out) {
  const std::string_view kind = out.metadata.kind;
  auto strategy = [&](Field field) { DecodeStrategy(field, out.strategy); };
  auto ordinals = [&](Field field) { field.Read({{"start", out.first_ordinal}}); };
  auto claims = [&](Field field) { DecodeClaimTemplates(field, out.claim_templates); };
  auto labels = [&](Field field) { Decode(field, out.selector.emplace().match_labels); };
  std::vector<document::Member> members;
  if (kind != "DaemonSet") members.emplace_back("replicas", out.replicas);
  if (kind == "ReplicationController") {
    members.emplace_back("selector", labels);
  } else {
    members.emplace_back("selector", out.selector);
  }
  if (kind == "Deployment") members.insert(members.end(), {{"strategy", strategy}, {"paused", out.paused}});
  if (kind == "DaemonSet" || kind == "StatefulSet") members.emplace_back("updateStrategy", strategy);
  if (kind == "StatefulSet") {
    members.insert(members.end(), {{"podManagementPolicy", out.pod_management_policy},
                                   {"ordinals", ordinals},
                                   {"volumeClaimTemplates", claims}});
  }
  spec.Read(std::string(document::KubernetesTypeOf(kind)) + "Spec", members);
}

}  // namespace

std::string Workload::Name() const { return ToLower(metadata.kind) + "/" + metadata.name; }

void Decode(Field field, Workload& out) {
  DecodeEnvelope(field, out.metadata);
  const std::string_view kind = out.metadata.kind;
  const Field spec = kind == "CronJob" ? field["spec"]["jobTemplate"]["spec"] : field["spec"];
  const bool is_job = kind.ends_with("Job");
  if (is_job) {
    DecodeJob(spec, field["status"], out);
  } else {
    DecodeSpec(spec, out);
  }
  DecodeTemplate(spec["template"], out);
  if (kind == "ReplicationController" && (!out.selector || out.selector->empty()))
    out.selector = LabelSelector{.match_labels = out.pod_template->metadata.labels};
  if (is_job && spec["parallelism"].value().is_null() && !out.completions) out.completions = 1;
  if (out.replicas > kMaxReplicas)
    spec[is_job ? "parallelism" : "replicas"].Fail("input-limit",
                                                   fmt::format("must be at most {}", kMaxReplicas));
}

void Decode(Field field, Service& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].ReadSome({{"selector", out.selector}});
}

// clang-format off
const std::array<KindDescription, 7> Workload::kKinds = {{
    {.name = "Deployment", .api_version = "apps/v1", .short_name = "deploy", .namespaced = true,
     .topic = Topic::kWorkloads, .summary = "Replicas that roll out.",
     .old_versions = "extensions/v1beta1 apps/v1beta1 apps/v1beta2", .removed_in = "1.16",
     .fields = R"(!spec:WorkloadSpec status:ReplicasStatus
ReplicasStatus conditions:[]Condition
WorkloadSpec !replicas:int !selector:LabelSelector !strategy:Strategy !updateStrategy:Strategy !template:Pod paused:bool
  !podManagementPolicy:keyword ordinals:Ordinals !volumeClaimTemplates:[]ClaimTemplate minReadySeconds:int
  progressDeadlineSeconds:int
Strategy type:keyword !rollingUpdate:RollingUpdate
RollingUpdate !maxSurge:int|percent !maxUnavailable:int|percent !partition:int)"},
    {.name = "ReplicaSet", .api_version = "apps/v1", .short_name = "rs", .namespaced = true, .topic = Topic::kWorkloads,
     .summary = "Replicas of one template.", .old_versions = "extensions/v1beta1 apps/v1beta2", .removed_in = "1.16",
     .fields = "!spec:WorkloadSpec status:ReplicasStatus"},
    {.name = "ReplicationController", .api_version = "v1", .short_name = "rc", .namespaced = true,
     .topic = Topic::kWorkloads, .summary = "The forerunner of ReplicaSet.",
     .fields = R"(!spec:ControllerSpec status:ReplicasStatus
ControllerSpec !replicas:int !selector:{}labelValue !template:Pod)"},
    {.name = "StatefulSet", .api_version = "apps/v1", .short_name = "sts", .namespaced = true,
     .topic = Topic::kWorkloads, .summary = "Numbered replicas, each with its own claims.",
     .old_versions = "apps/v1beta1 apps/v1beta2", .removed_in = "1.16",
     .fields = R"(!spec:WorkloadSpec status:StatefulSetStatus
Ordinals start:int
ClaimTemplate apiVersion:apiVersion kind:word metadata:ObjectMeta spec:ClaimSpec status:ClaimStatus
StatefulSetStatus updateRevision:labelValue)"},
    {.name = "DaemonSet", .api_version = "apps/v1", .short_name = "ds", .namespaced = true, .topic = Topic::kWorkloads,
     .summary = "A pod on every node that suits it.", .old_versions = "extensions/v1beta1 apps/v1beta2",
     .removed_in = "1.16", .fields = "!spec:WorkloadSpec"},
    {.name = "Job", .api_version = "batch/v1", .namespaced = true, .topic = Topic::kWorkloads,
     .summary = "Pods that run to completion.", .fields = R"(!spec:JobSpec status:JobStatus
JobSpec !parallelism:int !completions:int completionMode:keyword suspend:bool selector:LabelSelector !template:Pod
  !backoffLimit:int backoffLimitPerIndex:int maxFailedIndexes:int activeDeadlineSeconds:int
  podFailurePolicy:FailurePolicy podReplacementPolicy:keyword managedBy:labelKey
FailurePolicy rules:[]FailureRule
FailureRule action:keyword onExitCodes:ExitCodes onPodConditions:[]Condition
ExitCodes containerName:name operator:keyword values:[]int
JobStatus conditions:[]Condition startTime:time succeeded:int failed:int completedIndexes:digits failedIndexes:digits)"},
    {.name = "CronJob", .api_version = "batch/v1", .short_name = "cj", .namespaced = true, .topic = Topic::kWorkloads,
     .summary = "Makes no Job here, but its template must fit on some node.", .old_versions = "batch/v1beta1", .removed_in = "1.25",
     .fields = "!spec:CronJobSpec CronJobSpec !jobTemplate:Job"},
}};

const KindDescription Service::kKind = {
    .name = "Service", .api_version = "v1", .short_name = "svc", .namespaced = true, .topic = Topic::kWorkloads,
    .summary = "Its pods are spread by default.",
    .fields = R"(spec:ServiceSpec
ServiceSpec selector:{}labelValue type:keyword ports:[]ServicePort
ServicePort name:name port:int targetPort:int|name nodePort:int protocol:keyword)"};
// clang-format on

}  // namespace schedlab::api
