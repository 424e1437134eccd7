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

void DecodeJobSpec(Field spec, Workload& out) {
  spec.Read("batch.JobSpec", {{"parallelism", out.replicas},
                              {"completions", out.completions},
                              {"completionMode", out.completion_mode},
                              {"suspend", out.paused},
                              {"selector", out.selector}});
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

const std::array<KindDescription, 7> Workload::kKinds = {{
    {"Deployment", "apps/v1", "Replicas that roll out.", "deploy", kNamespaced, Topic::kWorkloads, R"(
  !spec:WorkloadSpec
WorkloadSpec !replicas:int !selector:LabelSelector !strategy:Strategy !updateStrategy:Strategy !template:Pod paused:bool
  !podManagementPolicy:keyword ordinals:Ordinals !volumeClaimTemplates:[]ClaimTemplate
Strategy type:keyword !rollingUpdate:RollingUpdate
RollingUpdate !maxSurge:int|percent !maxUnavailable:int|percent !partition:int)",
     "extensions/v1beta1 apps/v1beta1 apps/v1beta2", "1.16"},
    {"ReplicaSet", "apps/v1", "Replicas of one template.", "rs", kNamespaced, Topic::kWorkloads,
     "!spec:WorkloadSpec", "extensions/v1beta1 apps/v1beta2", "1.16"},
    {"ReplicationController", "v1", "The forerunner of ReplicaSet.", "rc", kNamespaced, Topic::kWorkloads,
     "!spec:ControllerSpec ControllerSpec !replicas:int !selector:{}labelValue !template:Pod"},
    {"StatefulSet", "apps/v1", "Numbered replicas, each with its own claims.", "sts", kNamespaced,
     Topic::kWorkloads, R"(
  !spec:WorkloadSpec status:StatefulSetStatus
Ordinals start:int
ClaimTemplate apiVersion:apiVersion kind:word metadata:ObjectMeta spec:ClaimSpec status:ClaimStatus
StatefulSetStatus updateRevision:labelValue)",
     "apps/v1beta1 apps/v1beta2", "1.16"},
    {"DaemonSet", "apps/v1", "A pod on every node that suits it.", "ds", kNamespaced, Topic::kWorkloads,
     "!spec:WorkloadSpec", "extensions/v1beta1 apps/v1beta2", "1.16"},
    {"Job", "batch/v1", "Pods that run to completion.", "", kNamespaced, Topic::kWorkloads, R"(
  !spec:JobSpec status:JobStatus
JobSpec !parallelism:int !completions:int completionMode:keyword suspend:bool selector:LabelSelector !template:Pod
JobStatus conditions:[]Condition succeeded:int active:int completedIndexes:digits)"},
    {"CronJob", "batch/v1", "It is validated, and makes no Job.", "cj", kNamespaced, Topic::kTemplates,
     "!spec:CronJobSpec CronJobSpec !jobTemplate:Job", "batch/v1beta1", "1.25"},
}};

void Decode(Field field, Workload& out) {
  DecodeEnvelope(field, out.metadata);
  const std::string_view kind = out.metadata.kind;
  const Field spec = kind == "CronJob" ? field["spec"]["jobTemplate"]["spec"] : field["spec"];
  const bool is_job = kind.ends_with("Job");
  if (is_job) {
    DecodeJobSpec(spec, out);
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

const KindDescription Service::kKind = {"Service",
                                        "v1",
                                        "Its pods are spread by default.",
                                        "svc",
                                        kNamespaced,
                                        Topic::kWorkloads,
                                        "spec:ServiceSpec ServiceSpec selector:{}labelValue"};

void Decode(Field field, Service& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].ReadSome({{"selector", out.selector}});
}

}  // namespace schedlab::api
