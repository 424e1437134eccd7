#pragma once

#include <string_view>

#include "document/tree.h"

namespace schedlab::document {

inline constexpr std::string_view kMergeKey = "<<";

// Copies the members of `map`, with each `<<` replaced by what it brings. As in kubectl, a later key wins
// over an earlier one, but in a list of maps the first wins. False if `<<` is given anything else.
bool CopyMerged(Value map, Tree& into);

}  // namespace schedlab::document
