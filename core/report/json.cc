#include "report/json.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace schedlab {
namespace {

class JsonWriter {
 public:
  template <typename T>
  static std::string Serialize(const T& value) {
    JsonWriter writer;
    writer.Write(value);
    return {writer.buffer_.GetString(), writer.buffer_.GetSize()};
  }

 private:
  void Write(std::string_view text) {
    out_.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
  }
  void Write(int64_t number) { out_.Int64(number); }

  template <typename T>
  void Write(const std::vector<T>& list) {
    out_.StartArray();
    for (const T& element : list) Write(element);
    out_.EndArray();
  }

  template <typename T>
  void Put(std::string_view key, const T& value) {
    Write(key);
    Write(value);
  }
  template <typename T>
  void Put(std::string_view key, const std::optional<T>& value) {
    if (value) Put(key, *value);
  }
  template <typename T>
  void PutUnlessEmpty(std::string_view key, const T& value) {
    if (!value.empty()) Put(key, value);
  }

  void PutBool(std::string_view key, bool value) {
    Write(key);
    out_.Bool(value);
  }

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
    Put("count", static_cast<int64_t>(tie.count));
    Put("nodes", tie.nodes);
    out_.EndObject();
  }

  void Write(const KubeletVerdict& verdict) {
    out_.StartObject();
    PutBool("admitted", verdict.admitted);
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
    if (result.legacy) PutBool("legacy", true);
    Put("diagnostics", result.diagnostics);
    Put("pods", result.pods);
    Put("skipped", result.skipped);
    out_.EndObject();
  }

  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> out_{buffer_};
};

}  // namespace

std::string ToJson(const Result& result) { return JsonWriter::Serialize(result); }

std::string ToJson(const PodResult& pod) { return JsonWriter::Serialize(pod); }

}  // namespace schedlab
