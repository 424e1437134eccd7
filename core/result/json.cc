#include "result/json.h"

#include "document/json_writer.h"

namespace schedlab {
namespace {

class ResultWriter : public document::StructWriter<ResultWriter> {
 public:
  using StructWriter::Write;

  void Write(const FilterReason& reason) {
    out_.StartObject();
    Put("plugin", reason.plugin);
    Put("message", reason.message);
    Put("detail", reason.detail);
    out_.EndObject();
  }

  void Write(const std::vector<PluginScore>& scores) {
    out_.StartObject();
    for (const PluginScore& score : scores) {
      Write(score.plugin);
      out_.StartObject();
      Put("raw", score.raw);
      Put("normalized", score.normalized);
      Put("weighted", score.weighted);
      out_.EndObject();
    }
    out_.EndObject();
  }

  void Write(const NodeExplanation& node) {
    out_.StartObject();
    Put("name", node.name);
    Put("verdict", ToString(node.verdict));
    Put("reasons", node.reasons);
    Put("scores", node.scores);
    Put("total", node.total);
    out_.EndObject();
  }

  void Write(const Tie& tie) {
    out_.StartObject();
    Put("count", tie.count);
    Put("nodes", tie.nodes);
    out_.EndObject();
  }

  void Write(const KubeletVerdict& verdict) {
    out_.StartObject();
    Put("admitted", verdict.admitted);
    PutUnlessEmpty("reason", verdict.reason);
    PutUnlessEmpty("message", verdict.message);
    PutUnlessEmpty("victims", verdict.victims);
    PutUnlessEmpty("failedKills", verdict.failed_kills);
    out_.EndObject();
  }

  void Write(const PodResult& pod) {
    out_.StartObject();
    Put("namespace", pod.namespace_name);
    Put("name", pod.name);
    PutUnlessEmpty("workload", pod.workload);
    Put("status", ToString(pod.status));
    PutUnlessEmpty("node", pod.node);
    PutUnlessEmpty("message", pod.message);
    PutUnlessEmpty("victims", pod.victims);
    PutUnlessEmpty("preemptedBy", pod.preempted_by);
    Put("tie", pod.tie);
    Put("kubelet", pod.kubelet);
    Put("nodes", pod.nodes);
    out_.EndObject();
  }

  void Write(const WorkloadResult& workload) {
    out_.StartObject();
    Put("kind", workload.kind);
    Put("namespace", workload.namespace_name);
    Put("name", workload.name);
    Put("desired", workload.desired);
    Put("ready", workload.ready);
    Put("updated", workload.updated);
    Put("state", ToString(workload.state));
    PutUnlessEmpty("message", workload.message);
    PutPosition(workload.position);
    out_.EndObject();
  }

  void Write(const StepResult& step) {
    out_.StartObject();
    Put("action", step.action);
    Put("description", step.description);
    PutPosition(step.position);
    Put("time", step.time);
    Put("failed", step.failed);
    PutUnlessEmpty("message", step.message);
    Put("scheduled", step.scheduled);
    Put("pending", step.pending);
    out_.EndObject();
  }

  void Write(const Event& event) {
    out_.StartObject();
    Put("time", event.time);
    Put("step", event.step);
    Put("reason", event.reason);
    Put("namespace", event.namespace_name);
    Put("object", event.object);
    Put("message", event.message);
    Put("attempt", event.attempt);
    out_.EndObject();
  }

  void Write(const NodeState& node) {
    out_.StartObject();
    Put("name", node.name);
    Put("cordoned", node.cordoned);
    Put("unreachable", node.unreachable);
    Put("taints", node.taints);
    Put("pods", node.pods);
    Put("terminating", node.terminating);
    out_.EndObject();
  }

  void Write(const PendingPod& pod) {
    out_.StartObject();
    Put("pod", pod.pod);
    PutUnlessEmpty("message", pod.message);
    out_.EndObject();
  }

  void Write(const ClusterState& state) {
    out_.StartObject();
    Put("step", state.step);
    Put("time", state.time);
    Put("nodes", state.nodes);
    Put("pending", state.pending);
    Put("workloads", state.workloads);
    out_.EndObject();
  }

  void Write(const std::map<std::string, int>& counts) {
    out_.StartObject();
    for (const auto& [key, count] : counts) Put(key, count);
    out_.EndObject();
  }

  void Write(const Result& result) {
    constexpr size_t kUsualPodBytes = 400;
    out_.Reserve(result.pods.size() * kUsualPodBytes);
    out_.StartObject();
    Put("apiVersion", "schedlab/v1");
    Put("kind", "Result");
    Put("kubernetes", result.kubernetes);
    Put("seed", result.seed);
    if (result.legacy) Put("legacy", true);
    Put("diagnostics", result.diagnostics);
    Put("pods", result.pods);
    PutUnlessEmpty("workloads", result.workloads);
    PutUnlessEmpty("steps", result.steps);
    Put("events", result.events);
    Put("skipped", result.skipped);
    out_.EndObject();
  }
};

template <typename T>
std::string Serialize(const T& value) {
  ResultWriter writer;
  writer.Write(value);
  return writer.Take();
}

}  // namespace

std::string ToJson(const Result& result) { return Serialize(result); }

std::string ToJson(const PodResult& pod) { return Serialize(pod); }

std::string ToJson(const std::vector<NodeExplanation>& nodes) { return Serialize(nodes); }

std::string ToJson(const std::vector<Event>& events) { return Serialize(events); }

std::string ToJson(const ClusterState& state) { return Serialize(state); }

}  // namespace schedlab
