#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/job.h"
#include "api/meta.h"
#include "api/pod.h"
#include "api/policy.h"
#include "api/selector.h"

namespace schedlab::api {

inline constexpr int32_t kMaxReplicas = 500'000;
inline constexpr std::string_view kLabelPodTemplateHash = "pod-template-hash";

// A Deployment's `strategy`, or the `updateStrategy` of a StatefulSet or a DaemonSet.
struct UpdateStrategy {
  std::string type = "RollingUpdate";
  std::optional<IntOrString> max_surge;
  std::optional<IntOrString> max_unavailable;
  int32_t partition = 0;
};

// A Deployment, ReplicaSet, ReplicationController, StatefulSet, DaemonSet, Job or CronJob: metadata.kind says
// which. For a custom workload it has the group too, as in Rollout.argoproj.io.
struct Workload {
  static const std::array<KindDescription, 7> kKinds;
  ObjectMeta metadata;
  int32_t replicas = 1;  // A Job's parallelism.
  std::optional<LabelSelector> selector;
  // Never null once decoded. Its origin is the template, so that a pod's field paths find their lines.
  Ref<Pod> pod_template;
  uint64_t revision = 0;  // Equal for templates that the API server would store alike.
  UpdateStrategy strategy;
  bool paused = false;  // A Job's suspend.

  // StatefulSet
  std::string pod_management_policy = "OrderedReady";
  int32_t first_ordinal = 0;
  std::vector<PersistentVolumeClaim> claim_templates;

  // Job
  std::optional<int32_t> completions;
  std::string completion_mode = "NonIndexed";
  Ref<Job> job;  // Null for other kinds.

  // Of a custom workload: all its templates, of which pod_template is the first.
  std::vector<Ref<Pod>> custom_templates;

  Ref<Workload> first_version;  // What it was before any update. Null if there was none.
  // The message with which a dump says that the cluster refuses its pods, if admission cannot tell why.
  std::optional<std::string> unexplained_refusal;

  // As kubectl names it: deployment/web.
  std::string Name() const;
  bool IsCustom() const { return !custom_templates.empty(); }
};

struct Service {
  static const KindDescription kKind;
  ObjectMeta metadata;
  StringMap selector;
};

void Decode(document::Field field, Workload& out);
void Decode(document::Field field, Service& out);

}  // namespace schedlab::api
