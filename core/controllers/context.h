#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cluster/cluster.h"
#include "controllers/timers.h"
#include "controllers/unstored.h"
#include "document/diagnostic.h"
#include "scheduler/outcome.h"

namespace schedlab::apiserver {
class ApiServer;
}

namespace schedlab::autoscaler {
class Pools;
}

namespace schedlab::scheduler {
class Scheduler;
}

namespace schedlab::controllers {

using cluster::NodeId;
using cluster::PodId;

// Why a controller or a step removed a pod.
struct Departure {
  PodOutcome outcome;
  std::string_view reason;  // Of the event.
  std::string message;
  std::string node;
  bool disrupted = false;  // Whether it has the condition DisruptionTarget.
};

// An event that the cluster's journal does not show.
struct Notice {
  size_t moment;
  std::string_view reason;
  std::string namespace_name;
  std::string object;  // deployment/web
  std::string message;
};

// What an autoscaler last said of a pod.
struct ScaleUpNote {
  std::string message;
  std::string pool;  // That grew for it, if one did.
};

struct History {
  std::unordered_map<PodId, Departure> departures;
  std::vector<Notice> notices;
  std::map<PodId, ScaleUpNote> scale_ups;
  Diagnostics diagnostics;
  Unstored unstored;
  // The warnings about what admission still refuses. A controller files them under a key of its own, and
  // takes them back before it tries again.
  std::map<std::string, Diagnostics> refusals;
};

// What a controller acts on, for the length of one call.
struct Context {
  cluster::Cluster& cluster;
  apiserver::ApiServer& server;
  scheduler::Scheduler& scheduler;
  History& history;
  Timers& timers;
  autoscaler::Pools& pools;
  api::Time now;
  uint32_t seed;
  bool scheduler_only;
  uint32_t controller = 0;  // The row of the one that is called.

  const store::Store& store() const { return cluster.store(); }
  const api::Pod& PodOf(PodId pod) const { return *cluster.pods()[pod].pod; }
  const cluster::PodTraits& TraitsOf(PodId pod) const { return cluster.pods().TraitsOf(pod); }

  // Deletes a pod with its grace period, which one that is not bound does without. The first cause stands.
  void Stop(PodId pod, PodOutcome outcome, std::string_view reason, std::string message) const;
  // The containers of a running pod end, which frees its room at once.
  void Finish(PodId pod, PodOutcome outcome, std::string_view reason, std::string message) const;
  // Its pods go at once, as the pod garbage collector would have it.
  void DeleteNode(NodeId node) const;
  // The controller's OnTimer will get `key`.
  Timer SetTimer(api::Duration delay, Runs runs, uint32_t key) const {
    return timers.Set(now, delay, runs, controller, key);
  }
  void Notify(const api::ObjectMeta& object, std::string_view reason, std::string message) const;
  // Unless it has been reported for that place already.
  void Report(Diagnostic diagnostic) const;
};

// Whether the pod is on a node that does not answer.
bool IsStranded(const cluster::Cluster& cluster, PodId pod);

}  // namespace schedlab::controllers
