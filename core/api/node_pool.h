#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "document/diagnostic.h"
#include "document/tree.h"

namespace schedlab::api {

inline constexpr int32_t kMaxPoolSize = 100'000;

// The Node documents that a NodePool stands for, with the pool's positions. Null if the pool is refused.
std::shared_ptr<const document::Tree> ExpandNodePool(document::Value pool, Diagnostics& diagnostics);
// Further nodes of a pool that was accepted, numbered from `first`. Without a `zone` they are dealt round.
std::shared_ptr<const document::Tree> GrowNodePool(document::Value pool, int32_t first, int32_t count,
                                                   const std::string& zone);

}  // namespace schedlab::api
