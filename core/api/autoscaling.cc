#include "api/autoscaling.h"

#include "api/type_meta.h"

namespace schedlab::api {

bool HorizontalPodAutoscaler::Scales(const Workload& workload) const {
  const ObjectMeta& other = workload.metadata;
  return other.name == target_name && other.kind == target_kind &&
         other.namespace_name == metadata.namespace_name && !TypeMeta{target_api_version}.IsCustom() &&
         other.kind != "DaemonSet" && workload.job == nullptr;
}

void Decode(document::Field field, HorizontalPodAutoscaler& out) {
  auto target = [&](document::Field from) {
    from.Read({{"apiVersion", out.target_api_version}, {"kind", out.target_kind}, {"name", out.target_name}});
  };
  DecodeEnvelope(field, out.metadata);
  const bool is_v1 = field.value()["apiVersion"].text() == "autoscaling/v1";
  field["spec"].Read(
      is_v1 ? "autoscaling.HorizontalPodAutoscalerSpec" : "autoscaling.v2.HorizontalPodAutoscalerSpec",
      {{"scaleTargetRef", target}, {"minReplicas", out.min_replicas}, {"maxReplicas", out.max_replicas}});
  if (out.min_replicas > kMaxReplicas)
    field["spec"]["minReplicas"].Fail("input-limit", "must be at most " + std::to_string(kMaxReplicas));
}

// clang-format off
const KindDescription HorizontalPodAutoscaler::kKind = {
    .name = "HorizontalPodAutoscaler", .api_version = "autoscaling/v2", .short_name = "hpa", .namespaced = true,
    .topic = Topic::kWorkloads, .summary = "Keeps a workload's replicas within its bounds.",
    .also_served_as = "autoscaling/v1", .old_versions = "autoscaling/v2beta1 autoscaling/v2beta2", .removed_in = "1.26",
    .fields = R"(spec:AutoscalerSpec
AutoscalerSpec scaleTargetRef:ScaleTarget !minReplicas:int !maxReplicas:int
ScaleTarget apiVersion:apiVersion kind:word name:name)"};
// clang-format on

}  // namespace schedlab::api
