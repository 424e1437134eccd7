#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/karpenter.h"
#include "api/node_pool.h"
#include "autoscaler/flags.h"
#include "autoscaler/priorities.h"

namespace schedlab::autoscaler {

enum class BoundsFrom : uint8_t { kNodePool, kStatus, kFlag };

// A node group: a NodePool, the input's nodes that one label names, or both.
struct Pool {
  std::string name;
  // Of a group that was read off the input's nodes: the label, and a node of each zone for new ones to copy.
  std::string_view label;
  std::vector<api::Ref<api::Node>> models;
  // With models, what new nodes have otherwise than those. Without, all that they are. May be null.
  api::Ref<api::NodePool> shape;
  api::Ref<api::KarpenterNodePool> karpenter;

  std::optional<api::PoolBounds> bounds;
  BoundsFrom bounds_from = BoundsFrom::kNodePool;
  document::Value bounds_origin;         // The NodePool, if one gave them.
  std::vector<std::string> cloud_names;  // By which the autoscaler knows it, if the input tells.
  std::optional<double> price;
  api::Duration boot_time{90'000'000'000};

  int32_t next_number = 0;  // Of its next node.
  bool refused = false;     // The API server has refused a node of it.

  bool is_autoscaled() const { return bounds && !karpenter; }
  bool is_managed() const { return bounds || karpenter; }
  // It was read off the nodes, and nothing says whether it may grow.
  bool lacks_bounds() const { return !label.empty() && !is_managed(); }
  // Where the input has it.
  document::Value origin() const;
  // One empty name if it has none.
  std::vector<std::string> Zones() const;
};

// A node that is asked for.
struct NewNode {
  std::string pool;           // Empty for a copy of a node that has none.
  std::string zone;           // Empty for the model's, or else the next in turn.
  api::Ref<api::Node> model;  // Null for one like the pool's.
  bool keeps_faults = false;  // See LastingFaults. An autoscaler expects a sound node.
};

struct BootingNode {
  NewNode node;
  api::Time ready_at;
};

// What the input says of the autoscaler itself.
struct Settings {
  Flags flags;
  Priorities priorities;
  config::Provider provider = config::Provider::kNone;
  document::Value deployment;             // That runs it, if the input has one.
  std::vector<Setting> deployment_flags;  // Those that are in force.
};

// The cloud, as far as a run knows it. A copy is a fork.
class Pools {
 public:
  static constexpr size_t kNone = SIZE_MAX;

  const std::vector<Pool>& all() const { return pools_; }
  const Pool& operator[](size_t index) const { return pools_[index]; }
  Pool& operator[](size_t index) { return pools_[index]; }
  size_t IndexOf(std::string_view name) const;
  size_t IndexOf(const api::Node& node) const;
  // Adds it if it is new.
  Pool& Named(std::string_view name);
  bool any_managed() const;

  // A NodePool with nodes takes the place of an earlier one. One without adds to what is known, and returns
  // what is wrong with it, if anything is.
  void Define(const api::Ref<api::NodePool>& pool);
  std::optional<Diagnostic> Amend(const api::Ref<api::NodePool>& pool);

  const Flags& flags() const { return settings->flags; }
  // Whether a node with these labels would come up in a part of the cluster that has failed.
  bool IsLost(const api::StringMap& labels) const;

  std::shared_ptr<const Settings> settings = std::make_shared<Settings>();
  std::vector<BootingNode> booting;
  std::vector<api::LabelSelector> lost;
  std::map<std::string, int32_t> copies;  // By node: no copy of it with a number up to this one is missing.
  std::optional<api::Time> last_scale_up;
  bool has_cloud_bounds = false;  // The autoscaler has listed its groups, so it manages no other.
  bool may_grow = true;
  bool may_shrink = true;

 private:
  std::vector<Pool> pools_;
  std::map<std::string, size_t, std::less<>> by_name_;
};

// What to add to the input so that this pool, which lacks its bounds, may grow and shrink.
std::string HowToGiveBounds(const Pool& pool);

}  // namespace schedlab::autoscaler
