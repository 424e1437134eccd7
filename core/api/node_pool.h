#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "document/diagnostic.h"
#include "document/tree.h"

namespace schedlab::api {

inline constexpr int32_t kMaxPoolSize = 100'000;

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

// The Node documents that a NodePool stands for, with the pool's positions. Null if the pool is refused.
std::shared_ptr<const document::Tree> ExpandNodePool(document::Value pool, Diagnostics& diagnostics);
// Further nodes of a pool that was accepted, numbered from `first`. Without a `zone` they are dealt round.
std::shared_ptr<const document::Tree> GrowNodePool(document::Value pool, int32_t first, int32_t count,
                                                   const std::string& zone);

}  // namespace schedlab::api
