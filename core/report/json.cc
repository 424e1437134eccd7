#include "report/json.h"

#include "document/json_writer.h"

namespace schedlab {
namespace {

class ResultWriter : public document::StructWriter<ResultWriter> {
 public:
  using StructWriter::Write;

  void Write(const Diagnostic& diagnostic) {
    out_.StartObject();
    Put("severity", ToString(diagnostic.severity));
    Put("code", diagnostic.code);
    Put("message", diagnostic.message);
    PutUnlessEmpty("field", diagnostic.field);
    PutUnlessEmpty("file", diagnostic.position.file);
    if (diagnostic.position.line > 0) {
      Put("line", diagnostic.position.line);
      Put("column", diagnostic.position.column);
    }
    out_.EndObject();
  }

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

  void Write(const std::map<std::string, int>& counts) {
    out_.StartObject();
    for (const auto& [key, count] : counts) Put(key, count);
    out_.EndObject();
  }

  void Write(const Result& result) {
    out_.StartObject();
    Put("apiVersion", "schedlab/v1");
    Put("kind", "Result");
    Put("kubernetes", result.kubernetes);
    Put("seed", result.seed);
    if (result.legacy) Put("legacy", true);
    Put("diagnostics", result.diagnostics);
    Put("pods", result.pods);
    Put("skipped", result.skipped);
    out_.EndObject();
  }
};

template <typename T>
std::string Serialize(const T& value) {
  ResultWriter writer;
  writer.Write(value);
  return writer.text();
}

}  // namespace

std::string ToJson(const Result& result) { return Serialize(result); }

std::string ToJson(const PodResult& pod) { return Serialize(pod); }

}  // namespace schedlab
