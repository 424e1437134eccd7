#include "result/json.h"

#include "document/encoder.h"

namespace schedlab {

using document::Encoder;

static void Encode(Encoder& out, const PluginScore& score) {
  out.Put("raw", score.raw);
  out.Put("normalized", score.normalized);
  out.Put("weighted", score.weighted);
}

static void Encode(Encoder& out, const FilterReason& reason) {
  out.Put("plugin", reason.plugin);
  out.Put("message", reason.message, "Kubernetes' words.");
  out.Put("detail", reason.detail, "schedlab's, with the figures. May be empty.");
}

static void Encode(Encoder& out, const ExpressionInput& input) {
  out.Put("name", input.name, "As the expression spells it.");
  out.Put("value", input.value);
}

void Encode(Encoder& out, const ExpressionValue& shown) {
  out.Put("plugin", shown.plugin);
  out.Put("section", shown.section, "Of the stand-in, such as score.");
  out.Put("key", shown.key, "Of the rule, such as when.");
  out.Put("expression", shown.expression);
  out.Put("value", shown.value, "Or the error, after \"error: \".");
  out.Put("inputs", shown.inputs);
  Encode(out, shown.position);
}

void Encode(Encoder& out, const NodeExplanation& node) {
  out.Put("name", node.name);
  out.Put("verdict", node.verdict);
  out.Put("reasons", node.reasons);
  out.PutBy("scores", node.scores, &PluginScore::plugin, "By plugin. Those that skipped are absent.");
  out.Put("total", node.total, "Absent where scoring did not run.");
  out.PutUnlessEmpty("expressions", node.expressions, "Of the stand-ins' rules.");
}

static void Encode(Encoder& out, const Tie& tie) {
  out.Put("count", tie.count);
  out.Put("nodes", tie.nodes, "At most ten, unless the pod is explained.");
}

static void Encode(Encoder& out, const KubeletVerdict& verdict) {
  out.Put("admitted", verdict.admitted);
  out.PutUnlessEmpty("reason", verdict.reason, "Of a refusal, such as OutOfcpu.");
  out.PutUnlessEmpty("message", verdict.message);
  out.PutUnlessEmpty("victims", verdict.victims, "The pods that it evicted for this one.");
  out.PutUnlessEmpty("failedKills", verdict.failed_kills, "Those that it failed to kill.");
}

static void Encode(Encoder& out, const DeviceResult& device) {
  out.Put("request", device.request, "With its subrequest, if it has one: gpu/best.");
  out.Put("driver", device.driver);
  out.Put("pool", device.pool);
  out.Put("device", device.device);
  out.PutUnlessEmpty("adminAccess", device.admin_access);
  out.PutUnlessEmpty("consumedCapacity", device.consumed_capacity,
                     "Its share of a device that several may use.");
}

static void Encode(Encoder& out, const ClaimResult& claim) {
  out.Put("name", claim.name, "As in the pod's spec. Empty for the claim behind its extended resources.");
  out.Put("resourceClaim", claim.resource_claim, "The name of the ResourceClaim.");
  out.Put("devices", claim.devices);
}

void Encode(Encoder& out, const PodResult& pod) {
  out.Put("namespace", pod.namespace_name);
  out.Put("name", pod.name);
  out.PutUnlessEmpty("workload", pod.workload, "Its topmost owner, such as deployment/web.");
  out.Put("status", pod.status);
  out.PutUnlessEmpty("node", pod.node);
  out.PutUnlessEmpty("message", pod.message, "Word for word what Kubernetes writes.");
  out.PutUnlessEmpty("victims", pod.victims, "Each is namespace/name.");
  out.PutUnlessEmpty("preemptedBy", pod.preempted_by, "Of a pod that is Preempted or Evicted.");
  out.PutUnlessEmpty("claims", pod.claims, "The devices that it holds on its node.");
  out.Put("tie", pod.tie, "Equally good nodes, among which the seed chose.");
  out.Put("kubelet", pod.kubelet, "What its node said. A refusal does not change `status`.");
  out.PutUnlessEmpty("attachError", pod.attach_error, "Why it has its node and yet cannot start.");
  out.PutUnlessEmpty("awaitsDevices", pod.awaits_devices,
                     "`attachError` is about a resource claim, and not a disk.");
  out.PutUnlessEmpty("reported", pod.reported,
                     "It waits as the input says, for a cause that is not modelled.");
  out.PutUnlessEmpty("scaleUp", pod.scale_up, "What an autoscaler last said of it.");
  out.Put("nodes", pod.nodes, "Every node at the pod's last attempt, if the pod is explained.");
}

static void Encode(Encoder& out, const WorkloadResult& workload) {
  out.Put("kind", workload.kind);
  out.Put("namespace", workload.namespace_name);
  out.Put("name", workload.name);
  out.Put("desired", workload.desired);
  out.Put("ready", workload.ready);
  out.Put("updated", workload.updated, "Pods of the newest template.");
  out.Put("state", workload.state);
  out.PutUnlessEmpty("message", workload.message, "Why it is not complete.");
  Encode(out, workload.position);
}

void Encode(Encoder& out, const PoolResult& pool) {
  out.Put("name", pool.name);
  out.Put("nodes", pool.nodes, "In the end.");
  out.Put("added", pool.added, "These two count those of autoscalers and of steps.");
  out.Put("removed", pool.removed);
  out.Put("min", pool.min, "These two are absent unless cluster-autoscaler manages it.");
  out.Put("max", pool.max);
  out.Put("price", pool.price, "Of one node for one hour. Without it, the next two are absent.");
  out.Put("cost", pool.price ? std::optional(*pool.price * static_cast<double>(pool.nodes)) : std::nullopt,
          "Of its nodes for one hour.");
  out.Put("costChange", pool.cost_change);
  out.PutUnlessEmpty("estimated", pool.estimated,
                     "Karpenter has added nodes, whose size and number are a guess.");
}

static void Encode(Encoder& out, const StepResult& step) {
  out.Put("action", step.action, "The step's key, such as drain or expect.");
  out.Put("description", step.description);
  Encode(out, step.position);
  out.Put("time", step.time, "Seconds since the run began, when the cluster had settled.");
  out.Put("failed", step.failed, "An expectation was not met, a request refused, or a drain blocked.");
  out.PutUnlessEmpty("message", step.message);
  out.Put("scheduled", step.scheduled, "These two count all pods that are not terminating.");
  out.Put("pending", step.pending);
}

static void Encode(Encoder& out, const Event& event) {
  out.Put("time", event.time, "Seconds since the run began.");
  out.Put("step", event.step, "From 1, and 0 before the first.");
  out.Put("reason", event.reason, "Such as Scheduled or FailedScheduling.");
  out.Put("namespace", event.namespace_name);
  out.Put("object", event.object, "Such as pod/web-0.");
  out.Put("message", event.message);
  out.Put("attempt", event.attempt, "Of an attempt to schedule: what `Run.explainAttempt` takes.");
}

static void Encode(Encoder& out, const NodeState& node) {
  out.Put("name", node.name);
  out.PutUnlessEmpty("pool", node.pool);
  out.Put("cordoned", node.cordoned);
  out.Put("unreachable", node.unreachable);
  out.Put("taints", node.taints, "Each is key=value:Effect.");
  out.Put("pods", node.pods, "Each is namespace/name.");
  out.Put("terminating", node.terminating);
}

static void Encode(Encoder& out, const PendingPod& pod) {
  out.Put("pod", pod.pod);
  out.PutUnlessEmpty("message", pod.message);
}

void Encode(Encoder& out, const ClusterState& state) {
  out.Put("step", state.step);
  out.Put("time", state.time);
  out.Put("nodes", state.nodes);
  out.Put("pending", state.pending);
  out.Put("workloads", state.workloads);
}

void Encode(Encoder& out, const Result& result) {
  out.PutKind("Result");
  out.Put("kubernetes", result.kubernetes);
  out.PutUnlessEmpty("featureGates", result.feature_gates, "Those that were set.");
  out.PutUnlessEmpty("provider", result.provider, "eks, gke, aks or openshift. Absent for plain Kubernetes.");
  out.Put("seed", result.seed);
  out.PutUnlessEmpty("legacy", result.legacy, "Present when a Policy or the legacy switch is in force.");
  out.Put("diagnostics", result.diagnostics);
  out.Put("pods", result.pods);
  out.PutUnlessEmpty("pools", result.pools, "These three are absent where the input has none.");
  out.PutUnlessEmpty("workloads", result.workloads);
  out.PutUnlessEmpty("steps", result.steps);
  out.Put("events", result.events, "Only from `schedlab run --events`.");
  out.Put("skipped", result.skipped, "How many objects of each kind were passed over.");
}

std::string ToJson(const Result& result) {
  constexpr size_t kUsualPodBytes = 400;
  return document::Serialize(result, result.pods.size() * kUsualPodBytes);
}

std::string ToJson(const PodResult& pod) { return document::Serialize(pod); }
std::string ToJson(const std::vector<NodeExplanation>& nodes) { return document::Serialize(nodes); }
std::string ToJson(const std::vector<Event>& events) { return document::Serialize(events); }
std::string ToJson(const ClusterState& state) { return document::Serialize(state); }

}  // namespace schedlab
