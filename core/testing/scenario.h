#pragma once

#include <gmock/gmock.h>

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "document/test_support.h"
#include "schedlab.h"

// Runs a scenario through the whole library, for tests. The builders give YAML documents, to be joined by +.
namespace schedlab::test {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::Pair;
using ::testing::SizeIs;
using ::testing::StartsWith;

// `more` is further members of the same map, as in "taints: [...]".
inline std::string Member(std::string_view more) { return more.empty() ? "" : ", " + std::string(more); }

inline std::string Doc(std::string_view api_version, std::string_view kind, std::string_view members) {
  return "---\n{apiVersion: " + std::string(api_version) + ", kind: " + std::string(kind) + Member(members) +
         "}\n";
}

// With a hostname label.
inline std::string Node(const std::string& name, const std::string& labels = "",
                        const std::string& allocatable = "cpu: 4, memory: 8Gi, pods: 110",
                        const std::string& spec = "") {
  return Doc("v1", "Node",
             "metadata: {name: " + name + ", labels: {kubernetes.io/hostname: " + name + Member(labels) +
                 "}}, spec: {" + spec + "}, status: {allocatable: {" + allocatable + "}}");
}

struct PodParts {
  std::string labels;
  std::string requests;
  std::string spec;
  std::string on;  // The node that it is running on.
  std::string metadata;
  std::string status;
};

inline std::string Pod(const std::string& name, const PodParts& parts = {}) {
  const std::string status = parts.on.empty() ? parts.status : "phase: Running" + Member(parts.status);
  return Doc("v1", "Pod",
             "metadata: {name: " + name + ", labels: {" + parts.labels + "}" + Member(parts.metadata) +
                 "}, spec: {containers: [{name: c, image: app, resources: {requests: {" + parts.requests +
                 "}}}]" + Member(parts.on.empty() ? "" : "nodeName: " + parts.on) + Member(parts.spec) +
                 "}, status: {" + status + "}");
}

inline std::string PriorityClass(const std::string& name, int value) {
  return Doc("scheduling.k8s.io/v1", "PriorityClass",
             "metadata: {name: " + name + "}, value: " + std::to_string(value));
}

inline std::string Config(std::string_view members) {
  return Doc("kubescheduler.config.k8s.io/v1", "KubeSchedulerConfiguration", members);
}

inline Run Start(const std::string& yaml, const RunOptions& options = {}) {
  Workspace workspace;
  workspace.SetFiles({{"test.yaml", yaml}});
  return {workspace, options};
}

// Explained, whatever the diagnostics.
inline Result Attempt(const std::string& yaml, const RunOptions& options = {}) {
  Run run = Start(yaml, options);
  run.Finish();
  return run.GetResult(/*explain=*/true);
}

// The same, for input that must be accepted.
inline Result Schedule(const std::string& yaml, const RunOptions& options = {}) {
  Result result = Attempt(yaml, options);
  for (const Diagnostic& diagnostic : result.diagnostics)
    EXPECT_NE(diagnostic.severity, Severity::kError) << diagnostic.message;
  return result;
}

template <typename T>
T Named(const std::vector<T>& list, std::string_view name) {
  for (const T& one : list) {
    if (one.name == name) return one;
  }
  throw std::out_of_range("the result has no " + std::string(name));
}

inline PodResult PodOf(const Result& result, std::string_view name) { return Named(result.pods, name); }

inline NodeExplanation NodeOf(const PodResult& pod, std::string_view name) {
  return Named(pod.nodes.value(), name);
}

inline std::vector<std::string> Feasible(const PodResult& pod) {
  std::vector<std::string> names;
  for (const NodeExplanation& node : pod.nodes.value()) {
    if (node.verdict == Verdict::kFeasible) names.push_back(node.name);
  }
  return names;
}

using Scores = std::map<std::string, int64_t>;

// One plugin's normalized score of each node. Empty if it skipped.
inline Scores ScoresOf(const PodResult& pod, std::string_view plugin) {
  Scores scores;
  for (const NodeExplanation& node : pod.nodes.value()) {
    for (const PluginScore& score : node.scores) {
      if (score.plugin == plugin) scores[node.name] = score.normalized;
    }
  }
  return scores;
}

// Each as "line:column severity code: message".
inline std::vector<std::string> DiagnosticsOf(const Result& result) {
  return document::Lines(result.diagnostics);
}

}  // namespace schedlab::test
