#pragma once

#include <cstddef>
#include <string>

#include "document/diagnostic.h"

// Limits on input. docs/limits.md lists them for users.
namespace schedlab::document {

inline constexpr size_t kMaxFileBytes = size_t{1} << 30;
inline constexpr size_t kMaxDepth = 200;
// What the aliases and merge keys of one file may expand to.
inline constexpr size_t kMaxExpandedBytes = size_t{64} << 20;
// Of one object. Each costs a search for its field, so thousands would take minutes.
inline constexpr size_t kMaxFaultsListed = 100;

// For a caller that can tell without reading all of it.
Diagnostic FileTooLarge(std::string file_name);

}  // namespace schedlab::document
