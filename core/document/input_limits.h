#pragma once

#include <cstddef>

// Limits on input. docs/input.md lists them for users.
namespace schedlab::document {

inline constexpr size_t kMaxFileBytes = size_t{1} << 30;
inline constexpr size_t kMaxDepth = 200;
// What the aliases and merge keys of one file may expand to.
inline constexpr size_t kMaxExpandedBytes = size_t{64} << 20;

}  // namespace schedlab::document
