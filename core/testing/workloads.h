#pragma once

#include <map>
#include <string>
#include <vector>

#include "testing/scenario.h"

// Builders for scenarios with workloads and steps.
namespace schedlab::test {

inline std::string NamedPool(const std::string& name, int count, const std::string& more = "",
                             const std::string& cpu = "4") {
  return Doc("schedlab/v1", "NodePool",
             "metadata: {name: " + name + "}, count: " + std::to_string(count) + Member(more) +
                 ", allocatable: {cpu: " + cpu + ", memory: 8Gi}");
}

// Nodes p-0, p-1 and so on, dealt round the zones a and b.
inline std::string Pool(int count, const std::string& cpu = "4") {
  return NamedPool("p", count, "zones: [a, b]", cpu);
}

// For an object's metadata.
inline std::string OwnedBy(const std::string& kind, const std::string& name, const std::string& uid) {
  return "ownerReferences: [{apiVersion: apps/v1, kind: " + kind + ", name: " + name + ", uid: " + uid +
         ", controller: true}]";
}

// It is named local, provisions nothing, and waits for a consumer.
inline std::string DefaultLocalClass() {
  return Doc("storage.k8s.io/v1", "StorageClass",
             "metadata: {name: local, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}, "
             "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer");
}

// For a StatefulSet's spec.
inline constexpr const char* kDataClaims =
    "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: "
    "{requests: {storage: 1Gi}}}}]";

struct WorkloadParts {
  std::string spec;
  std::string pod;
  std::string container = "image: app:1, resources: {requests: {cpu: 1}}";
  std::string metadata;
  std::string status;
  std::string pod_metadata;
};

// Its pods have the label app=NAME.
inline std::string Workload(const std::string& kind, const std::string& name,
                            const WorkloadParts& parts = {}) {
  const bool job = kind == "Job";
  return Doc(
      job ? "batch/v1" : "apps/v1", kind,
      "metadata: {name: " + name + Member(parts.metadata) +
          "}, spec: {template: {metadata: {labels: {app: " + name + "}" + Member(parts.pod_metadata) +
          "}, spec: {containers: [{name: c, " + parts.container + "}]" + Member(parts.pod) +
          Member(job && parts.pod.find("restartPolicy") == std::string::npos ? "restartPolicy: Never" : "") +
          "}}" + Member(job ? "" : "selector: {matchLabels: {app: " + name + "}}") + Member(parts.spec) +
          "}, status: {" + parts.status + "}");
}

// The step that applies a document.
inline std::string Applying(const std::string& document) { return "apply: " + document.substr(4); }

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

// The steps' own expectations are the assertions.
inline Result ExpectMet(const std::string& objects, const std::vector<std::string>& steps) {
  Result result = Schedule(objects + Steps(steps));
  EXPECT_EQ(result.steps.size(), steps.size());
  EXPECT_THAT(Failures(result), IsEmpty());
  return result;
}

// How many pods have each status.
inline std::map<std::string_view, int> Statuses(const Result& result) {
  std::map<std::string_view, int> counts;
  for (const PodResult& pod : result.pods) ++counts[ToString(pod.status)];
  return counts;
}

}  // namespace schedlab::test
