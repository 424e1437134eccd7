#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/manifest.h"

namespace schedlab::simulation {

// Nodes by name, by labels or by pool.
struct NodeChoice {
  std::vector<std::string> names;
  std::optional<api::LabelSelector> selector;
  std::string pool;

  bool given() const { return !names.empty() || selector || !pool.empty(); }
  bool Matches(const api::Node& node) const;
  std::string ToString() const;
};

// As kubectl writes it: deployment/web.
struct ObjectName {
  const api::Kind* kind = nullptr;  // Null if none was given.
  std::string name;

  std::string ToString() const;
};

struct Count {
  int64_t at_least = 0;
  int64_t at_most = INT64_MAX;

  std::string ToString() const;
};

struct Expectation {
  std::optional<Count> scheduled;
  std::optional<Count> ready;
  std::optional<Count> unschedulable;
  std::optional<Count> gated;
  std::optional<Count> preempted;
  std::optional<Count> evicted;
  NodeChoice on_nodes;
  NodeChoice not_on_nodes;
  api::FlatMap<int32_t> max_skew;  // By topology key.
  std::string message;
  std::optional<bool> rolled_out;
};

// One entry of a Scenario's `steps`. docs/steps.md says which action takes which of these.
struct Step {
  enum class Action : uint8_t {
    kApply,
    kDelete,
    kScale,
    kRestart,
    kCordon,
    kUncordon,
    kDrain,
    kTaint,
    kLabel,
    kAddNodes,
    kUpgrade,
    kFail,
    kWait,
    kExpect,
  };

  Action action = Action::kExpect;
  document::Value written;                     // Its key is the action's name.
  std::shared_ptr<const document::Tree> tree;  // Of a step that is not from the input's files.

  NodeChoice nodes;
  std::string namespace_name;
  std::string pod;
  std::optional<api::LabelSelector> pods;
  ObjectName object;
  std::optional<api::LabelSelector> workloads;  // By their own labels.

  api::Manifest manifest;
  int32_t count = 1;  // Of replicas or of nodes.
  std::vector<api::Taint> add_taints;
  std::vector<api::Taint> remove_taints;  // Without an effect, of any effect.
  api::StringMap set_labels;
  std::vector<std::string> remove_labels;
  std::string pool;
  std::string like;
  std::string zone;
  api::IntOrString max_surge{1};
  api::IntOrString max_unavailable;
  api::Duration duration;
  Expectation expectation;

  // In a few words: drain general-0.
  std::string Describe() const;
  bool SelectsPod(const api::ObjectMeta& metadata) const;
};

using Action = Step::Action;
using Steps = std::vector<std::shared_ptr<const Step>>;

// The steps up to the first that has an error, since those after it would mean something else.
Steps ReadSteps(document::Value list, const std::shared_ptr<const document::Tree>& tree,
                Diagnostics& diagnostics);

}  // namespace schedlab::simulation
