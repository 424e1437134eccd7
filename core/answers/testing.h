#pragma once

#include <algorithm>
#include <string>

#include "api/names.h"
#include "testing/workloads.h"

// What the tests of the answers share.
namespace schedlab::test {

inline constexpr const char* kRoomy = "cpu: 4, memory: 8Gi, pods: 110";
inline constexpr const char* kTainted = "taints: [{key: team, value: x, effect: NoSchedule}]";

inline std::string Tainted(const std::string& name) { return Node(name, "", kRoomy, kTainted); }

// Its pods have the label app=NAME. `replicas` is ignored for a DaemonSet, and an empty `cpu` is no request.
inline std::string Apps(const std::string& kind, const std::string& name, int replicas,
                        const std::string& cpu = "", const std::string& pod_spec = "",
                        const std::string& spec = "") {
  const std::string requests = cpu.empty() ? "" : "cpu: " + cpu;
  return Workload(
      kind, name,
      {.spec = kind == "DaemonSet" ? spec : "replicas: " + std::to_string(replicas) + Member(spec),
       .pod = pod_spec,
       .container = "image: app, resources: {requests: {" + requests + "}}"});
}

inline std::string Web(int replicas, const std::string& cpu = "", const std::string& pod_spec = "") {
  return Apps("Deployment", "web", replicas, cpu, pod_spec);
}

inline std::string WithSteps(const std::string& steps) {
  return Doc("schedlab/v1", "Scenario", "steps: [" + steps + "]");
}

inline std::string Avoids(const std::string& app, const std::string& key = "kubernetes.io/hostname") {
  return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: " +
         key + ", labelSelector: {matchLabels: {app: " + app + "}}}]}}";
}

inline std::string Spreads(const std::string& app) {
  return "topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: "
         "DoNotSchedule, labelSelector: {matchLabels: {app: " +
         app + "}}}]";
}

// The constraint is on line 3.
inline std::string DefaultSpread() {
  return Config(
      "profiles: [{pluginConfig: [{name: PodTopologySpread, args: {defaultingType: List, defaultConstraints: "
      "[\n{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule}]}}]}]");
}

inline Workspace Files(const std::string& yaml) {
  Workspace workspace;
  workspace.SetFiles({{"test.yaml", yaml}});
  return workspace;
}

inline Run Finished(const std::string& yaml, const RunOptions& options = {}) {
  Run run = Start(yaml, options);
  run.Finish();
  return run;
}

// The answer, which must have no error.
template <typename Answer>
Answer Accepted(const std::optional<Answer>& answer) {
  for (const Diagnostic& one : answer.value().diagnostics)
    EXPECT_NE(one.severity, Severity::kError) << one.message;
  return *answer;
}

// As an editor would, for ASCII.
inline std::string Applied(std::string text, const std::vector<TextEdit>& edits) {
  const auto offset = [&](const Position& position) {
    size_t at = 0;
    for (int line = 1; line < position.line; ++line) at = text.find('\n', at) + 1;
    return at + static_cast<size_t>(position.column) - 1;
  };
  for (size_t i = edits.size(); i-- > 0;)
    text.replace(offset(edits[i].start), offset(edits[i].end) - offset(edits[i].start), edits[i].text);
  return text;
}

// What `describe` says of each.
std::vector<std::string> Told(const auto& list, const auto& describe) {
  std::vector<std::string> lines(list.size());
  std::ranges::transform(list, lines.begin(), describe);
  return lines;
}

}  // namespace schedlab::test
