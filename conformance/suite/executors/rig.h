#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "document/tree.h"
#include "framework/framework.h"
#include "framework/registry.h"
#include "suite/case.h"
#include "suite/executors/call_log.h"
#include "suite/json.h"
#include "suite/profiles.h"
#include "suite/world.h"

// What the runs of several plugins share. docs/fixtures/rig.md describes the keys.
namespace schedlab::conformance {

// Reads `plugins` and `configuration`. Adds the stand-ins to `registry`, and returns the whole configuration.
document::Value ReadPlugins(Case& test, framework::Registry& registry);

// A World with profiles and extenders, whose calls are logged and timed.
class Rig : public World {
 public:
  explicit Rig(Case& test);

  Profiles& profiles() { return profiles_; }
  // The first.
  scheduler::Profile& profile() { return profiles_.profiles.front(); }
  framework::Cycle Begin() { return profile().framework.Begin(handle(), pod()); }

  // The node that is named by the key of a member of a map.
  cluster::NodeId NodeOfKey(const Case& test, document::Value member);

  Json NodeNames(std::span<const cluster::NodeId> nodes);
  Json PodNames(std::span<const cluster::PodId> pods);
  Json Describe(const std::vector<framework::PreemptionCandidate>& candidates);

  // Sets `scores` and `totals`.
  void AddScores(std::span<const cluster::NodeId> nodes,
                 const std::vector<framework::PluginScores>& breakdown, const std::vector<int64_t>& totals,
                 Json& out);
  // Sets `called`, `filterCalls`, `requests` and the metrics of `handle`.
  void AddCalls(const framework::Handle& handle, Json& out) const;

 private:
  framework::Extender ReadExtender(Case& test, document::Value value);

  std::shared_ptr<CallLog> log_ = std::make_shared<CallLog>();
  std::shared_ptr<Json> requests_ = std::make_shared<Json>(Json::List());
  Profiles profiles_;
};

}  // namespace schedlab::conformance
