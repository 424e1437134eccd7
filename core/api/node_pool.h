#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/node.h"
#include "document/diagnostic.h"
#include "document/tree.h"

namespace schedlab::api {

inline constexpr int32_t kMaxPoolSize = 100'000;

struct PoolBounds {
  int32_t min = 0;
  int32_t max = 0;
};

struct NodePool {
  ObjectMeta metadata;
  int32_t count = 1;
  std::vector<std::string> zones;
  ResourceList allocatable;
  StringMap labels;
  std::vector<Taint> taints;
  std::optional<PoolBounds> autoscaling;
  std::optional<double> price;  // Of one node for one hour.
  std::optional<Duration> boot_time;

  bool has_settings() const { return autoscaling || price || boot_time; }
  // Whether it makes no node, and adds to another pool of its name.
  bool amends() const { return allocatable.empty(); }
  // The same, where the other pool is one that the input's nodes are labelled with.
  bool AmendsNodeGroup() const { return has_settings() && metadata.origin["count"].is_null(); }
};

// The pool that a node's labels name. Both are empty if they name none, and point into the node.
struct Membership {
  std::string_view pool;
  std::string_view key;  // Of the label or the annotation that tells.
};

Membership MembershipOf(const Node& node);
// Whether a label of this key names a node's pool.
bool IsPoolLabel(std::string_view key);

// What a few lines of input make many of.
struct Made {
  int64_t nodes = 0;
  int64_t bytes = 0;  // Of what is copied into each node or pod.

  // Empty within the limits.
  std::string WhyTooMuch() const;
};

// About the bytes of a copy.
int64_t WeightOf(document::Value value);
// Of the pools among these objects or steps, in lists too, without expanding any.
Made SumPools(document::Value objects);

// Null if it is refused.
Ref<NodePool> ReadNodePool(document::Value pool, Diagnostics& diagnostics);
// The documents of its nodes from the number `first` on, with the pool's positions. Without a `zone` they are
// dealt round.
std::shared_ptr<const document::Tree> GrowNodePool(const NodePool& pool, int32_t first, int32_t count,
                                                   const std::string& zone = {});

}  // namespace schedlab::api
