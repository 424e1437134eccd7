#pragma once

#include <fmt/format.h>

#include "testing/scenario.h"

// For the plugins' tests. The messages, scores and victims that they expect of a Probe are those that
// kube-scheduler 1.34.3 gives for the same objects.
namespace schedlab::test {

inline constexpr const char* kZone = "topology.kubernetes.io/zone";
inline constexpr const char* kHost = "kubernetes.io/hostname";
inline constexpr const char* kTerminating = "deletionTimestamp: '2024-01-01T00:00:00Z'";

// What became of the pod named p, which is the only one to schedule.
inline PodResult Probe(const std::string& yaml, const RunOptions& options = {}) {
  return PodOf(Schedule(yaml, options), "p");
}

inline std::string InZone(const std::string& node, const std::string& zone) {
  return Node(node, fmt::format("{}: '{}'", kZone, zone));
}

inline std::string Profile(const std::string& members) {
  return Config("profiles: [{schedulerName: default-scheduler, " + members + "}]");
}

inline std::string Args(const std::string& plugin, const std::string& args) {
  return Profile("pluginConfig: [{name: " + plugin + ", args: {" + args + "}}]");
}

// Each of the node's reasons as "message | detail", a line each.
inline std::string Why(const PodResult& pod, const std::string& node) {
  std::string lines;
  for (const FilterReason& reason : NodeOf(pod, node).reasons)
    lines += (lines.empty() ? "" : "\n") + reason.message + " | " + reason.detail;
  return lines;
}

}  // namespace schedlab::test
