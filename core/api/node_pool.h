#pragma once

#include <cstdint>
#include <memory>

#include "document/diagnostic.h"
#include "document/tree.h"

namespace schedlab::api {

inline constexpr int32_t kMaxPoolSize = 100'000;

// The Node documents that a NodePool stands for, with the pool's positions. Null if the pool is refused.
std::shared_ptr<const document::Tree> ExpandNodePool(document::Value pool, Diagnostics& diagnostics);

}  // namespace schedlab::api
