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
  spec.Read({{"parallelism", out.replicas},
             {"completions", out.completions},
             {"completionMode", out.completion_mode},
             {"suspend", out.paused},
             {"selector", out.selector},
             // clang-format off
             "template", "activeDeadlineSeconds", "backoffLimit", "backoffLimitPerIndex", "managedBy",
             "manualSelector", "maxFailedIndexes", "podFailurePolicy", "podReplacementPolicy", "successPolicy",
             "ttlSecondsAfterFinished"});
  // clang-format on
}

// All but the template.
void DecodeSpec(Field spec, Workload& out) {
  const std::string_view kind = out.metadata.kind;
  auto strategy = [&](Field field) { DecodeStrategy(field, out.strategy); };
  auto ordinals = [&](Field field) { field.Read({{"start", out.first_ordinal}}); };
  auto claims = [&](Field field) { DecodeClaimTemplates(field, out.claim_templates); };
  auto labels = [&](Field field) { Decode(field, out.selector.emplace().match_labels); };
  std::vector<document::Member> members = {"template", "minReadySeconds"};
  if (kind != "DaemonSet") members.emplace_back("replicas", out.replicas);
  if (kind == "ReplicationController") {
    members.emplace_back("selector", labels);
  } else {
    members.emplace_back("selector", out.selector);
  }
  if (kind == "Deployment") {
    members.insert(
        members.end(),
        {{"strategy", strategy}, {"paused", out.paused}, "revisionHistoryLimit", "progressDeadlineSeconds"});
  } else if (kind == "DaemonSet") {
    members.insert(members.end(), {{"updateStrategy", strategy}, "revisionHistoryLimit"});
  } else if (kind == "StatefulSet") {
    members.insert(members.end(), {{"updateStrategy", strategy},
                                   {"podManagementPolicy", out.pod_management_policy},
                                   {"ordinals", ordinals},
                                   {"volumeClaimTemplates", claims},
                                   "serviceName",
                                   "revisionHistoryLimit",
                                   "persistentVolumeClaimRetentionPolicy"});
  }
  spec.Read(members);
}

}  // namespace

std::string Workload::Name() const { return ToLower(metadata.kind) + "/" + metadata.name; }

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

void Decode(Field field, Service& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].ReadSome({{"selector", out.selector}});
}

}  // namespace schedlab::api
