#pragma once

#include <map>
#include <string>
#include <vector>

#include "testing/scenario.h"

// Builders for scenarios with workloads and steps.
namespace schedlab::test {

// Nodes p-0, p-1 and so on, dealt round the zones a and b.
inline std::string Pool(int count, const std::string& cpu = "4") {
  return Doc("schedlab/v1", "NodePool",
             "metadata: {name: p}, count: " + std::to_string(count) +
                 ", zones: [a, b], allocatable: {cpu: " + cpu + ", memory: 8Gi}");
}

struct WorkloadParts {
  std::string spec;
  std::string pod;
  std::string container = "image: app:1, resources: {requests: {cpu: 1}}";
  std::string metadata;
  std::string status;
};

// On one line, so that it can stand in a step. Its pods have the label app=NAME.
inline std::string WorkloadObject(const std::string& kind, const std::string& name,
                                  const WorkloadParts& parts = {}) {
  const bool job = kind == "Job";
  return "{apiVersion: " + std::string(job ? "batch" : "apps") + "/v1, kind: " + kind +
         ", metadata: {name: " + name + Member(parts.metadata) +
         "}, spec: {template: {metadata: {labels: {app: " + name + "}}, spec: {containers: [{name: c, " +
         parts.container + "}]" + Member(parts.pod) + "}}" +
         Member(job ? "" : "selector: {matchLabels: {app: " + name + "}}") + Member(parts.spec) +
         "}, status: {" + parts.status + "}}";
}

inline std::string Workload(const std::string& kind, const std::string& name,
                            const WorkloadParts& parts = {}) {
  return "---\n" + WorkloadObject(kind, name, parts) + "\n";
}

inline std::string Steps(const std::vector<std::string>& steps) {
  std::string text = "---\napiVersion: schedlab/v1\nkind: Scenario\nsteps:\n";
  for (const std::string& step : steps) text += "- " + step + "\n";
  return text;
}

// The message of each step that failed.
inline std::vector<std::string> Failures(const Result& result) {
  std::vector<std::string> messages;
  for (const StepResult& step : result.steps) {
    if (step.failed) messages.push_back(step.message);
  }
  return messages;
}

// How many pods have each status.
inline std::map<std::string_view, int> Statuses(const Result& result) {
  std::map<std::string_view, int> counts;
  for (const PodResult& pod : result.pods) ++counts[ToString(pod.status)];
  return counts;
}

}  // namespace schedlab::test
