#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "document/for_each.h"

namespace schedlab {

namespace api {
struct Load;
}

namespace apiserver {
class LearntWebhooks;
}

namespace config {
enum class Behaviour : uint8_t;
}

namespace framework {
class Guide;
class Registry;
}  // namespace framework

namespace simulation {
struct Afresh;
class Groundwork;
}  // namespace simulation

class ExtenderTransport;

struct RunOptions {
  std::string kubernetes;        // A release, such as "1.34". If empty, the Scenario's, or that of the nodes.
  std::optional<uint32_t> seed;  // If absent, the Scenario's or 1.
  std::string default_namespace = "default";
  // The plugins that a configuration may name. If null, the in-tree ones. Read only while a Run is
  // constructed.
  const framework::Registry* registry = nullptr;
  // Makes available what today's kube-scheduler refuses: removed plugins and old configurations.
  bool legacy = false;
  // [NAMESPACE/]NAME of a ConfigMap that holds the scheduler's configuration. If empty, the Scenario's, if
  // any.
  std::string config_map;
  // Reaches the extenders that have no stand-in. If null, they are left out.
  std::shared_ptr<ExtenderTransport> extender_transport;
  // Whether real extenders are asked to bind, which changes a real cluster. A fork never asks.
  bool extender_binds = false;
  // Turns metrics on. Gives nanoseconds since any fixed moment.
  std::function<int64_t()> metrics_clock;
  // For the library's own answers. It must outlive the run.
  framework::Guide* guide = nullptr;
  // Also for those: behaviours that are taken the other way than the release has them.
  std::vector<config::Behaviour> switched;
  // Also for those: how many of the first files describe the cluster, whatever the others hold.
  size_t baseline_files = 0;
  // For schedlab's own tests: a journal of more changes than this is cut at the next checkpoint.
  size_t longest_journal = 1'000'000;
  // eks, gke, aks, openshift or none. If empty, the Scenario's, or that of the nodes.
  std::string provider;
  // client-side, server-side, helm3 or helm4. If empty, the Scenario's, or as the dump shows for each object.
  std::string apply;
  // Asks what the scheduler says of the cluster as it stands, and not how things end. A Scenario can ask too.
  bool scheduler_only = false;
  // For the library's own answers, which edit a dump: what a run of the dump as it was has learnt. That run
  // must outlive this one.
  std::shared_ptr<const apiserver::LearntWebhooks> webhooks;
  // By Kubernetes' names. Each takes the place of the Scenario's setting for that gate.
  std::map<std::string, bool> feature_gates;
  // For the library's own answers: the running pods are placed again.
  std::shared_ptr<const simulation::Afresh> afresh;
  // For the lab, which plays the whole of each Load, and need not read again the traces of these.
  bool in_lab = false;
  std::vector<std::shared_ptr<const api::Load>> loads;
  // For admitting many pods, and for the independent runs of a question.
  Threads threads;
  // For the library's own use: that of an earlier run, with which this one may then share caches.
  std::shared_ptr<simulation::Groundwork> groundwork;

  // What calls the caller's code may not go the same way twice, nor on two threads.
  bool is_repeatable() const { return guide == nullptr && registry == nullptr && !extender_transport; }
};

}  // namespace schedlab
